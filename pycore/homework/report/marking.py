"""Each student's latest file, marked again from its answers."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pycore.content.homework import OWN_PROBLEMS
from pycore.engine.edition import Edition
from pycore.homework.assignment import Assignment, Mark, assignment_of, percentage
from pycore.homework.hand_in_file import HandInError, HandInFile, read_hand_in
from pycore.homework.report.files import Copy, ReportError, Unusable, content_of, sorted_out
from pycore.results.given import File
from pycore.results.work import Progress, Sliced

OTHER_EDITION = "It is from another edition of the lesson."
OTHER_ASSIGNMENT = "It is from a copy of this lesson with other questions."


class Student(NamedTuple):
    name: str
    path: str
    saved: str
    id: str
    problem_set: int
    marks: list[Mark]
    note: str = ""

    @property
    def points(self) -> int:
        return sum(each.has_point for each in self.marks)

    @property
    def score(self) -> str:
        return percentage(self.points, len(self.marks))

    @property
    def done(self) -> int:
        return sum(each.is_done for each in self.marks)

    @property
    def right_first_time(self) -> int:
        return sum(bool(each.right_first_time) for each in self.marks)


class Marked(NamedTuple):
    assignment: Assignment
    # The file that gave the edition, if one did.
    copy: str
    students: list[Student]
    left_out: list[Unusable]

    @property
    def lacks_their_copy(self) -> bool:
        return any(each.reason in (OTHER_EDITION, OTHER_ASSIGNMENT) for each in self.left_out)


def marked(
    edition: Edition, given: Iterable[File], edited: Callable[[str], Edition | None]
) -> Sliced[Marked]:
    """`edited` gives the edition of a copy's edits."""
    found = sorted_out(given)
    copies = [each for each in found if isinstance(each, Copy)]
    left_out = [each for each in found if isinstance(each, Unusable)]
    left_out += [Unusable(each.path, "A report can use only one copy.") for each in copies[:-1]]
    assignment = assignment_of(_edition_of(copies[-1], edited) if copies else edition)
    steps = {*assignment.lesson.homework.counts, OWN_PROBLEMS}
    files = [each for each in found if isinstance(each, File)]
    latest: dict[tuple[str, str], Student] = {}
    for index, file in enumerate(files):
        yield Progress("Marking", index / len(files))
        try:
            student = _student(assignment, read_hand_in(content_of(file), steps), file.path)
        except HandInError as error:
            left_out.append(Unusable(file.path, str(error)))
            continue
        key = student.id, student.name.casefold()
        if other := latest.get(key):
            student, other = (student, other) if student.saved > other.saved else (other, student)
            how = "A duplicate of" if student.saved == other.saved else "An earlier file from"
            left_out.append(Unusable(other.path, f"{how} {other.name}: the latest one counts."))
        latest[key] = student
    students = sorted(_noted([*latest.values()]), key=lambda each: each.name.casefold())
    return Marked(assignment, copies[-1].path if copies else "", students, sorted(left_out))


def _edition_of(copy: Copy, edited: Callable[[str], Edition | None]) -> Edition:
    edition = edited(copy.edits)
    if not edition or edition.id != copy.lesson:
        raise ReportError(
            f"{copy.path} was built from another lesson folder, or another version of this one. "
            "Make the report with that lesson."
        )
    return edition


def _student(assignment: Assignment, file: HandInFile, path: str) -> Student:
    if file.lesson != assignment.edition.id:
        raise HandInError(OTHER_EDITION)
    if file.assignment != assignment.stamp:
        raise HandInError(OTHER_ASSIGNMENT)
    marks = assignment.marks(file.work)
    return Student(file.name, path, file.saved, file.id, file.problem_set, marks)


def _noted(students: list[Student]) -> list[Student]:
    """Only the instructor can tell two students of one name from one student who began again."""
    alike: dict[tuple[str, object], list[Student]] = {}
    for each in students:
        for key in _likenesses(each):
            alike.setdefault(key, []).append(each)

    def note(student: Student) -> str:
        for key in _likenesses(student):
            if other := next((each for each in alike[key] if each is not student), None):
                is_name = key[0] == "name"
                return (
                    "Another row has this name." if is_name else f"Shares work with {other.name}."
                )
        return ""

    return [each._replace(note=note(each)) for each in students]


def _likenesses(student: Student) -> list[tuple[str, object]]:
    own_set: list[tuple[str, object]] = [("set", student.problem_set)] * bool(student.problem_set)
    return [("name", student.name.casefold()), ("id", student.id), *own_set]
