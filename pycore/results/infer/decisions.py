"""Find the reference and the decisions, by their names and by the values that they share."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from pycore.results.infer.draft import SAMPLE_ROWS, Draft, sample
from pycore.results.infer.marking import accepted, answer_key, is_silence
from pycore.results.infer.plan import weighed
from pycore.results.infer.probabilities import ask_for_cutoff, has_fractions, probability_columns
from pycore.results.limits import MAX_CLASSES
from pycore.results.messages import Question, ResultsError, all_of, choice, listed, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import has_word, is_called, mentions, words
from pycore.results.read.table import Column
from pycore.results.read.values import is_flags, is_numbers

NEVER_AN_ANSWER = vocabulary.ITEM | vocabulary.REPLICATE | vocabulary.STRATUM | vocabulary.PACK
# The alternatives of a multiple choice hold right answers too, but nobody gave them.
ALTERNATIVE = frozenset(("option", "options", "choices", "distractor", "alternative"))
COLUMNS_TRIED = 10


def propose_decisions(draft: Draft) -> None:
    given = draft.given
    if draft.options.only_these and not (given.reference or given.decision):
        return
    finder = _Finder(draft)
    if not given.reference:
        finder.find_reference()
    if draft.roles.reference and not given.decision:
        finder.find_decisions()
    if draft.roles.reference:
        draft.require_in_every_part(draft.roles.reference[0])


class _Finder:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.share = draft, _overlap(draft)
        # Blank columns stay in, since a model that never answered leaves one.
        self.free = [name for name in draft.unused() if not name.startswith("stratum.")]
        self.decisions = _named(self.free, vocabulary.DECISION)
        rest = [name for name in self.free if name not in self.decisions]
        self.sure = _named(rest, vocabulary.REFERENCE) or list(
            filter(vocabulary.is_right_answer, rest)
        )
        rest = [name for name in rest if name not in self.sure]
        self.of_models = [
            n for n in _named(rest, vocabulary.MODEL) if not is_called(n, vocabulary.MODEL)
        ]
        self.labels = [
            n for n in _named(rest, vocabulary.WEAK_REFERENCE) if n not in self.of_models
        ]
        weak = _named(rest, vocabulary.WEAK_DECISION)
        weak += _named(self.of_models, vocabulary.WEAK_REFERENCE)
        self.weak = [name for name in rest if name in weak and name not in self.labels]
        if not self.sure + self.labels:
            self.labels = [name for name in self.weak if self._is_the_answer(name)]
            self.weak = [name for name in self.weak if name not in self.labels]
        self.answers = [*draft.roles.decision, *self.decisions, *self.weak]

    def _is_the_answer(self, name: str) -> bool:
        """A bare "answer" is the right one, if some other column holds a model's."""
        if not {"answer", "answers"} >= set(words(name)) - {"doc", "text"}:
            return False
        others = [
            each for each in self.free if each != name and not is_called(each, NEVER_AN_ANSWER)
        ]
        alike = [each for each in others if self.share(name, each) >= 0.5]
        named = [*self.draft.roles.decision, *self.decisions, *set(self.weak) - {name}]
        return bool(named or set(alike) & set(self.of_models) or alike[1:])

    def _fit(self, reference: str) -> float:
        """How much of some column of answers is among this one's values."""
        others = (self.answers or self.of_models)[:COLUMNS_TRIED]
        return max((self.share(reference, n) for n in others if n != reference), default=0)

    def find_reference(self) -> None:
        draft, roles = self.draft, self.draft.roles
        filled = [name for name in self.sure + self.labels if any(draft.column(name).values)]
        named = [name for name in filled if self._fit(name) >= 0.5]
        named = named or [name for name in filled if name in self.sure] or filled
        if not named:
            self._ask_about_marks()
        if roles.responses and not roles.decision and not self._is_worth_marking(named):
            return
        if len(named) == 1:
            draft.add("reference", *named)
        elif named or self.answers:
            raise self._ask_for_reference(named)

    def _ask_about_marks(self) -> None:
        """A column called "correct" can hold the correct answer."""
        draft = self.draft
        for role in ("outcome", "score"):
            for name in filter(draft.is_guessed, getattr(draft.roles, role)):
                is_matched = (
                    role == "score" and words(name) == ("correct",) and draft.is_often_matched(name)
                )
                if is_matched or (mentions(name, vocabulary.OUTCOME) and self._fit(name) >= 0.5):
                    raise Question(
                        f"Does {quoted(name)} hold the right answers, or how each response did?",
                        choice("The right answers", "reference", name),
                        choice("How each response did", role, name),
                    )

    def _ask_for_reference(self, named: list[str]) -> ResultsError:
        draft, answers = self.draft, self.answers
        if named:
            draft.require_in_every_part(named[0])
        taken = {*named, *self.decisions, *self.of_models, *(() if answers[1:] else answers)}
        others = sorted((n for n in self.free if n not in taken), key=self._fit, reverse=True)
        alike = [n for n in others if self._fit(n) >= 0.5 and not is_called(n, NEVER_AN_ANSWER)]
        rest = could_hold_answers(draft, others)
        if named or alike:
            is_among_them = any(self._fit(name) >= 0.5 for name in named)
            every = dict.fromkeys([*named, *alike, *(() if is_among_them else rest)])
            return Question(
                "Which column holds the right answers?", *draft.offer("reference", every)
            )
        cause = f"The file has no right answers to mark {listed(answers, 3)} against"
        flags = draft.where(is_flags, filter(draft.is_guessed, dict.fromkeys(others + answers)))
        choices = draft.offer("reference", rest, "{} holds the right answers")
        choices += draft.offer("outcome", flags, "{} says whether each was right")
        if not choices:
            return ResultsError(f"{cause}. Add a column of them, or one of true and false.")
        return Question(f"{cause}, unless it is one of these.", *choices)

    def _is_worth_marking(self, named: list[str]) -> bool:
        """Beside the file's own marks, only classes add anything: a matrix, and coverage."""
        draft = self.draft
        if not named:
            return False
        if not (draft.roles.outcome or draft.roles.verdict):
            return bool(
                self.answers or probability_columns(draft, named[0]) or self._alike(named[0])
            )
        is_classes = draft.groups.count(named[0]) <= max(5, min(MAX_CLASSES, draft.table.rows // 2))
        return is_classes and bool(self.answers) and self._fit(named[0]) >= 0.5

    def _alike(self, reference: str) -> list[str]:
        """Numbers match by chance, but a class's name does not, however rarely a model gave one."""
        column = self.draft.column(reference)
        least = 0.5 if is_numbers(column) or is_flags(column) else 0.05
        return [
            name
            for name in self.free
            if name != reference and not is_called(name, NEVER_AN_ANSWER)
            if not has_word(name, ALTERNATIVE | vocabulary.ABOUT)
            if self.share(reference, name) >= least
        ]

    def find_decisions(self) -> None:
        draft = self.draft
        reference, references = draft.roles.reference[0], self.sure + self.labels
        column = draft.column(reference)
        is_text = not (is_numbers(column) or is_flags(column))
        probabilities = probability_columns(draft, reference)
        if draft.options.cutoff and probabilities:
            return self._take_probabilities(probabilities)
        alike = [name for name in self._alike(reference) if name not in references]
        named = [name for name in self.decisions if name != reference]
        named += [name for name in self.weak + self.of_models if name in alike]
        if named[1:] and is_text:
            named = [name for name in named if not is_flags(draft.column(name))] or named
        # Beside the class that a model chose, its probability is not another model.
        named = [name for name in named if name not in probabilities] or named
        if named or (alike and draft.table.has_header is not False and not is_flags(column)):
            unnamed = alike if is_text or not named else []
            named = _same_task(reference, references, named) + unnamed
        else:
            named = [name for name in self.weak if name != reference]
        if named:
            return draft.add("decision", *(name for name in self.free if name in named))
        if probabilities and not alike:
            raise ask_for_cutoff(draft, probabilities)
        raise self._ask_for_decisions(reference, alike)

    def _take_probabilities(self, names: list[str]) -> None:
        draft = self.draft
        likely = [name for name in names if has_word(name, vocabulary.PROBABILITY)]
        likely = likely or [n for n in names if n in self.decisions or n in draft.roles.score]
        if not likely and names[1:]:
            choices = [*draft.offer("decision", names), *all_of("decision", names)]
            raise Question("Which column holds the probabilities?", *choices)
        chosen = likely or names
        draft.roles = draft.roles.without(*chosen).plus("decision", *chosen)

    def _ask_for_decisions(self, reference: str, alike: list[str]) -> ResultsError:
        draft = self.draft
        rest = could_hold_answers(draft, [name for name in self.free if name != reference])
        rest.sort(key=lambda name: -self.share(reference, name))
        rest = [name for name in dict.fromkeys(rest + self.of_models) if name not in alike]
        chances = draft.where(has_fractions, rest)
        if chances[1:] and len(chances) == draft.groups.count(reference):
            return ResultsError(
                f"{listed(chances, 3)} seem to be a probability for each class. Add a column with "
                "the class that the model chose."
            )
        if not (alike or rest):
            hint = (
                " Each file needs its own right answers and responses." if draft.table.parts else ""
            )
            return ResultsError(
                f"It has no answers of a model to mark against {quoted(reference)}.{hint}"
            )
        return Question(
            "Which column holds the model’s answers?",
            *draft.offer("decision", alike),
            *all_of("decision", alike),
            *draft.offer("decision", rest),
        )


def could_hold_answers(draft: Draft, names: Iterable[str]) -> list[str]:
    """Those that share values with another column come first."""
    if len(draft.table.columns) == 1:
        return []
    found = [
        name
        for name in names
        if any(draft.column(name).values)
        if not is_called(name, NEVER_AN_ANSWER | vocabulary.MAYBE_ITEM | vocabulary.MODEL)
    ]
    values = {name: set(map(answer_key, draft.column(name).values[:200])) - {""} for name in found}
    uses = Counter(value for each in values.values() for value in each)
    return sorted(found, key=lambda n: -sum(uses[v] > 1 for v in values[n]) / (len(values[n]) or 1))


def note_passed_over(draft: Draft) -> None:
    """A column that may be a model, or may name one, is never left out in silence."""
    if draft.layout or draft.table.schema:
        return
    unused, share = draft.unused(), _overlap(draft)
    answers = [
        name
        for reference in draft.roles.reference
        for name in unused
        if not is_called(name, vocabulary.ITEM | vocabulary.REPLICATE)
        if share(reference, name) >= 0.5 or _is_silent_answers(draft.column(name))
    ]
    if draft.roles.responses == draft.roles.score and not draft.options.only_these:
        answers += _named(unused, vocabulary.DECISION)
    models = [n for n in unused if n not in answers and has_word(n, vocabulary.MODEL)]
    for names, doubt in ((answers, "a model’s answers"), (models, "the name of a model")):
        if names:
            draft.notes.append(f"Did not use {listed(names, 4)}, which may hold {doubt}.")


def _is_silent_answers(column: Column) -> bool:
    return mentions(column.name, vocabulary.WEAK_DECISION) and all(map(is_silence, column.values))


def _named(names: Iterable[str], kind: frozenset[str]) -> list[str]:
    return [name for name in names if mentions(name, kind)]


def _same_task(reference: str, references: list[str], decisions: list[str]) -> list[str]:
    """Beside `true_5c` and `true_3c`, the decisions for `true_5c` are those that say `5c`."""
    others = {word for name in references if name != reference for word in words(name)}
    own = set(words(reference)) - others - vocabulary.REFERENCE - vocabulary.WEAK_REFERENCE
    return [name for name in decisions if others and own & set(words(name))] or decisions


def _overlap(draft: Draft) -> Callable[[str, str], float]:
    @cache
    def share(reference: str, name: str) -> float:
        """How much of what a column holds is among the reference's values."""
        known, uses = right_keys(reference), sampled_keys(name)
        return sum(rows for key, rows in uses.items() if key in known) / (uses.total() or 1)

    @cache
    def right_keys(name: str) -> set[str]:
        column = draft.column(name)
        texts = {*column.values[:SAMPLE_ROWS], *sample(column)}
        return {key for text in texts for key in accepted(text)}

    @cache
    def sampled_keys(name: str) -> Counter[str]:
        uses = Counter(filter(None, sample(draft.column(name))))
        return weighed(map(answer_key, uses), uses.values())

    return share
