"""What counts and how it stands, the file to hand in, and the same file on another device."""

from typing import NamedTuple

from pycore.activities.hand_in.views import Section, sections
from pycore.engine.activity import Effects, SavedFile
from pycore.engine.edition import Overview
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values
from pycore.homework.assignment import Assignment, assignment_of
from pycore.homework.carrying import brought_in, collected, fitting
from pycore.homework.hand_in_file import (
    LONGEST_NAME,
    MAX_BYTES,
    HandInError,
    HandInFile,
    file_name,
    read_hand_in,
    write_hand_in,
)
from pycore.homework.work import Work
from pycore.stats.formatting import counted
from pycore.text.names import tidy_name
from pycore.text.records import stamp


class Memory(NamedTuple):
    # It is no input, so that no link can hold it.
    name: str = ""
    id: str = ""
    # A stamp of what the last saved file held.
    saved: str = ""
    # The name on that file, or on the one that was brought in.
    owner: str = ""
    lacks_name: bool = False
    # The text of a file that was opened: waiting for a decision, or just taken in.
    opened: str = ""
    decision: str = ""
    news: str = ""
    problem: str = ""


class View(NamedTuple):
    memory: Memory
    tidied_name: str
    name_problem: str
    sections: list[Section]
    points: int
    total: int
    file: str
    is_saved: bool
    # Whose file is waiting for a decision.
    waiting: str
    most_bytes: int = MAX_BYTES


class HandIn(Overview[Memory]):
    first_memory = Memory()
    looks_back = True
    template = "hand_in/step.html"

    @property
    def assignment(self) -> Assignment:
        return assignment_of(self.edition)

    def declare(self) -> list[Input]:
        return []

    def stored(self, memory: Memory) -> Memory:
        return Memory(memory.name, memory.id, memory.saved, memory.owner)

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        memory = state.memory
        match event:
            case ("edit" | "paste", "name", name):
                memory = memory._replace(name=name, lacks_name=False)
            case ("press", "save", _) if _name_problem(memory._replace(lacks_name=True)):
                memory = memory._replace(lacks_name=True)
            case ("press", "save", moment):
                memory = self.stored(memory)._replace(
                    id=memory.id or stamp(moment) + stamp(moment[::-1])
                )
                saved = stamp(memory.name, self._work(state))
                memory = memory._replace(saved=saved, owner=tidy_name(memory.name))
            case ("text", _, text):
                memory = self._opening(state, text)
            case ("press", "decide", "add" | "replace" as decision) if self._waiting(memory):
                memory = self._taking(memory, decision)
            case ("press", "decide", _):
                memory = self.stored(memory)
        return state._replace(memory=memory)

    def effects(self, state: State[Memory], event: Event) -> Effects | None:
        memory = state.memory
        if event[:2] == ("press", "save") and not _name_problem(memory):
            work, name = self._work(state), tidy_name(memory.name)
            about = self.edition.id, self.assignment.stamp, memory.id, name, f"{event.value[:19]}Z"
            text = write_hand_in(HandInFile(*about, work.problem_set, work.answers))
            return Effects(download=SavedFile(file_name(name), text))
        if not (memory.decision and (event.kind == "text" or event.name == "decide")):
            return None
        work, replaces = self._file(memory.opened).work, memory.decision == "replace"
        erased = dict.fromkeys(state.others.keys() & self.assignment.steps if replaces else ())
        kept = {} if replaces else state.others
        return Effects(records=erased | brought_in(self.assignment, work, kept))

    def view(self, values: Values, state: State[Memory]) -> View:
        memory, work = state.memory, self._work(state)
        marks = self.assignment.marks(work)
        return View(
            memory,
            tidy_name(memory.name),
            _name_problem(memory),
            sections(self.assignment, work, marks),
            sum(each.has_point for each in marks),
            len(marks),
            file_name(tidy_name(memory.name)),
            is_saved=memory.saved == stamp(memory.name, work),
            waiting=self._file(memory.opened).name if self._waiting(memory) else "",
        )

    def _work(self, state: State[Memory]) -> Work:
        return collected(self.assignment, state.others)

    def _file(self, text: str) -> HandInFile:
        return read_hand_in(text, self.assignment.steps)

    def _waiting(self, memory: Memory) -> bool:
        return bool(memory.opened and not memory.decision)

    def _opening(self, state: State[Memory], text: str) -> Memory:
        """On a shared computer, the work that is here may be someone else's."""
        memory = self.stored(state.memory)
        try:
            file = self._file(text)
        except HandInError as error:
            return memory._replace(problem=str(error))
        if file.answers and not fitting(self.assignment, file.work).answers:
            return memory._replace(problem="Its answers are to another edition of the lesson.")
        memory = memory._replace(opened=text)
        is_other = file.id != memory.id and self._work(state).answers
        return memory if is_other else self._taking(memory, "add")

    def _taking(self, memory: Memory, decision: str) -> Memory:
        file = self._file(memory.opened)
        given = sum(map(len, file.answers.values()))
        taken = sum(map(len, fitting(self.assignment, file.work).answers.values()))
        news = f"Brought in {counted(taken, 'answer')}."
        news += f" This copy has no place for the other {given - taken}." * (given > taken)
        return Memory(
            file.name, file.id, "", file.name, opened=memory.opened, decision=decision, news=news
        )


def _name_problem(memory: Memory) -> str:
    if len(memory.name) > LONGEST_NAME:
        return f"This is too long: the limit is {LONGEST_NAME} characters."
    is_missing = memory.lacks_name and not tidy_name(memory.name)
    return "Type your name first, so that your instructor knows whose this is." * is_missing
