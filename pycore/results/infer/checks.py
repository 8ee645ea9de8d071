"""A look at the outcome before it is shown. One that is hardly possible means a wrong reading."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pycore.results.infer.decisions import could_hold_answers
from pycore.results.infer.draft import SAMPLE_ROWS, Draft, commonest, heading
from pycore.results.infer.marking import (
    NO_CLASS,
    Marking,
    accepted,
    answer_key,
    as_list,
    is_silence,
)
from pycore.results.infer.patterns import TRIED, offers, patterns_for, tried
from pycore.results.infer.probabilities import has_fractions
from pycore.results.messages import Choice, Question, choice, listed, quoted
from pycore.results.read.values import label_key

# The share of a model's rows that a better reading would have to change, to be worth a question.
NOTICEABLE = 0.1


@dataclass
class _Tally:
    """One model's rows in one column."""

    marking: Marking
    correct: int = 0
    unscored: int = 0
    decided: set[int] = field(default_factory=set)
    # The rows that were not right, by the codes of their reference and response.
    wrong: Counter[tuple[int, int]] = field(default_factory=Counter)
    invalid: Counter[str] = field(default_factory=Counter)

    @property
    def valid(self) -> int:
        return self.correct + self.wrong.total()

    @property
    def scored(self) -> int:
        return self.valid + self.invalid.total()


def check_outcome(
    draft: Draft, markings: dict[str, Marking], meanings: dict[str, list[float | None]]
) -> None:
    if draft.options.as_read or draft.roles.weight:
        return
    tallies = [tally for marking in markings.values() for tally in _tallies(draft, marking)]
    _check_scored(draft, markings, meanings)
    if scored := [tally for tally in tallies if tally.scored]:
        _check_valid(draft, scored)
    for tally in scored:
        if tally.marking.classes:
            _check_classes(draft, tally, is_alone=len(markings) == 1)
        elif tally.marking.references is not tally.marking.responses:
            _check_open(draft, tally, any(each.correct for each in scored))
    _check_measures(draft, meanings)


def _tallies(draft: Draft, marking: Marking) -> list[_Tally]:
    tallies: defaultdict[int, _Tally] = defaultdict(lambda: _Tally(marking))
    models = draft.groups.by(*draft.roles.model).codes
    rows = Counter(zip(models, marking.references.codes, marking.responses.codes, strict=True))
    for (model, reference, response), times in rows.items():
        tally, (right, decided) = tallies[model], marking.mark(reference, response)
        tally.decided.add(decided)
        if right == NO_CLASS:
            tally.unscored += times
        elif decided == NO_CLASS:
            tally.invalid[marking.responses.values[response]] += times
        elif decided == right:
            tally.correct += times
        else:
            tally.wrong[reference, response] += times
    return list(tallies.values())


def _check_scored(
    draft: Draft, markings: dict[str, Marking], meanings: dict[str, list[float | None]]
) -> None:
    """Most rows must count toward something."""
    is_scored = {name: [each is not None for each in found] for name, found in meanings.items()}
    for marking in markings.values():
        codes = range(len(marking.references.values))
        is_own = marking.references is marking.responses
        is_scored[marking.references.name] = [
            marking.mark(c, c * is_own)[0] != NO_CLASS for c in codes
        ]
    if any(map(all, is_scored.values())):
        return
    columns = (map(each.__getitem__, draft.column(name).codes) for name, each in is_scored.items())
    rows, scored = draft.table.rows, sum(map(any, zip(*columns, strict=True)))
    if 2 * scored < rows:
        name = next(iter(draft.roles.reference or is_scored))
        column = draft.column(name)
        choices = []
        if draft.roles.reference and "" in column.values and column.text(0):
            choices.append(choice("A blank repeats the right answer above it", "fill", name))
        elif name in draft.roles.outcome and draft.is_guessed(name):
            choices.append(choice("Those were assigned: count them as invalid", "verdict", name))
        raise Question(
            f"Only {scored:,} of {rows:,} rows can be scored, since {quoted(name)} says "
            f"nothing of the rest. It holds {commonest(column) or 'only blanks'}. Is that right?",
            *choices,
            choice(f"Yes: show the result for those {scored:,}", "as-read"),
        )


def _values(uses: Counter[str]) -> str:
    return ", ".join(
        f"{quoted(text) if text else 'a blank'} ({rows:,})" for text, rows in uses.most_common(3)
    )


def _patterns(marking: Marking, responses: Counter[str]) -> list[tuple[Choice, int]]:
    return offers(marking.classes, Counter(dict(responses.most_common(TRIED))))


def _check_valid(draft: Draft, tallies: list[_Tally]) -> None:
    if any(tally.valid for tally in tallies):
        return
    marking, invalid = tallies[0].marking, sum((tally.invalid for tally in tallies), Counter[str]())
    cause = f"No response is valid. The commonest are {_values(invalid)}"
    if marking.references is marking.responses:
        raise Question(f"{cause}. Did every one fail?", choice("Yes: show 0%", "as-read"))
    choices = [each for each, _ in _patterns(marking, invalid)]
    if draft.is_guessed(marking.responses.name):
        choices += draft.offer(
            "decision", could_hold_answers(draft, draft.free()), "The answers are in {}"
        )
    if marking.classes and any(invalid):
        choices.append(choice("Any answer is allowed, so these are wrong", "answers", "open"))
    raise Question(
        f"{cause}, and the right answers are such as {commonest(marking.references)}. "
        "How should they be read?",
        *choices,
        choice("They really are invalid: show 0%", "as-read"),
        takes_pattern=any(invalid),
    )


def _check_classes(draft: Draft, tally: _Tally, *, is_alone: bool) -> None:
    """Invalid responses that are not silence may be answers in another form."""
    marking, name = tally.marking, tally.marking.responses.name
    spoken = Counter({text: rows for text, rows in tally.invalid.items() if not is_silence(text)})
    if draft.options.extract or spoken.total() < max(2, NOTICEABLE * tally.scored):
        return
    values = _values(spoken)
    patterns = _patterns(marking, spoken)
    tried_rows = sum(rows for _, rows in spoken.most_common(TRIED))
    if any(
        rows >= 2 and rows / tried_rows * spoken.total() >= NOTICEABLE * tally.scored
        for _, rows in patterns
    ):
        raise Question(
            f"{spoken.total():,} of a model’s {tally.scored:,} responses are no class as they "
            f"stand, such as {values}. Should an answer be looked for inside them?",
            *(each for each, _ in patterns),
            choice("No: count them as invalid", "as-read"),
            takes_pattern=True,
        )
    unanswered = [
        each for number, each in enumerate(marking.classes) if number not in tally.decided
    ]
    is_renamed = unanswered and spoken.most_common(1)[0][1] >= max(3, NOTICEABLE * tally.scored)
    if (
        draft.options.labels
        or not (is_renamed or not tally.valid)
        or not (tally.valid or len(spoken) > 1)
    ):
        return
    raise Question(
        f"In {quoted(name)}, a model never answers {listed(unanswered, 3)}, but often {values}. If "
        "those are other names for the classes, make the file’s names agree. Are they invalid?",
        choice("Yes: count them as invalid", "as-read"),
        *[choice(f"Leave out {heading(name)}", "ignore", name)]
        * (not is_alone and draft.is_guessed(name)),
    )


def _check_open(draft: Draft, tally: _Tally, is_any_correct: bool) -> None:
    """Every response is valid here, so a wrong reading shows only as wrong answers."""
    marking = tally.marking
    references, responses = marking.references, marking.responses
    pairs = [
        (references.values[r], responses.values[d], rows)
        for (r, d), rows in tally.wrong.most_common(TRIED)
    ]
    if not pairs:
        return
    wrong = Counter[str]()
    for _, text, rows in pairs:
        wrong[text] += rows
    least = max(2, NOTICEABLE * tally.scored * wrong.total() / tally.wrong.total())
    is_mostly_wrong = 2 * tally.correct < tally.valid
    example = f"{quoted(pairs[0][1])} is marked against {quoted(pairs[0][0])}"
    if (
        sum(rows for _, text, rows in pairs if as_list(text) or (text[:1] == "[" and "," in text))
        >= least
    ):
        cause = f"The responses are lists, and only the very same list is right: {example}."
    elif has_fractions(responses) and is_mostly_wrong and tally.correct < 0.2 * tally.valid:
        cause = (
            f"The responses look like measurements, and only an exact match is right: {example}."
        )
    elif (
        not draft.options.extract
        and sum(n for *pair, n in pairs if _holds_the_answer(*pair)) >= least
    ):
        cause = (
            f"Many responses hold the right answer among other words, and so are wrong: {example}."
        )
    elif not is_any_correct and tally.valid >= 5:
        cause = f"No response is right: {example}."
    else:
        return
    raise Question(
        f"{cause} How should they be read?",
        *(each for each, _ in _patterns(marking, wrong)),
        choice("As they are: only an exact match is right", "as-read"),
        takes_pattern=True,
    )


def _holds_the_answer(reference: str, response: str) -> bool:
    right, text = accepted(reference), label_key(response[-SAMPLE_ROWS:])
    found = (tried(pattern, response) or "" for pattern in patterns_for(()).values())
    is_inside = (re.search(rf"(?<![\w.,-]){re.escape(key)}(?!\w|[.,]\d)", text) for key in right)
    return any(answer_key(answer) in right for answer in found) or any(is_inside)


def _check_measures(draft: Draft, meanings: dict[str, list[float | None]]) -> None:
    roles, rows = draft.roles, draft.table.rows
    for name in roles.outcome:
        column, found = draft.column(name), meanings[name]
        blanks = column.uses()[""] if set(found) == {True, None} else 0
        if draft.is_guessed(name) and not draft.table.parts and blanks >= max(2, NOTICEABLE * rows):
            raise Question(
                f"{quoted(name)} is never false, and is blank in {blanks:,} of {rows:,} rows. "
                "What does a blank mean?",
                choice("Not correct: keep it in the denominator", "verdict", name),
                choice("Never measured: leave it out", "as-read"),
            )
    if roles.responses == roles.score and not draft.repeats():
        raise Question(
            "It has one row for each model, so it is a summary and no table of cases. An interval "
            "needs a row for each case, or the numbers correct and in total.",
            choice("Show each number as it is, with no interval", "as-read"),
        )
