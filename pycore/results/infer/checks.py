"""A look at the outcome before it is shown. One that is hardly possible means a wrong reading."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pycore.results.infer.decisions import could_hold_answers
from pycore.results.infer.draft import Draft, commonest, sample
from pycore.results.infer.marking import NO_CLASS, Marking, accepted, answer_key, is_silence
from pycore.results.infer.patterns import TRIED, TRIED_LENGTH, offers, patterns_for, tried
from pycore.results.infer.plan import Plan, weighed
from pycore.results.infer.probabilities import has_fractions
from pycore.results.messages import Choice, Question, choice, listed, quoted
from pycore.results.options import read_pattern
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


def check_outcome(draft: Draft, plan: Plan) -> None:
    if draft.options.as_read:
        return
    markings = plan.markings
    tallies = [tally for each in markings.values() for tally in _tallies(draft, each, plan.weights)]
    if not plan.weights:
        _check_scored(draft, plan)
        _check_measures(draft, plan)
    if scored := [tally for tally in tallies if tally.scored]:
        _check_valid(draft, scored)
    if draft.options.extract and draft.roles.decision:
        _check_pattern(draft, [markings[name] for name in draft.roles.decision])
    for tally in scored:
        if tally.marking.classes:
            _check_classes(draft, tally)
        elif not tally.marking.is_verdict:
            _check_open(draft, tally, any(each.correct for each in scored))


def _tallies(draft: Draft, marking: Marking, weights: list[int] | None) -> list[_Tally]:
    tallies: defaultdict[int, _Tally] = defaultdict(lambda: _Tally(marking))
    models = draft.groups.by(*draft.roles.model).codes
    keys = zip(models, marking.references.codes, marking.responses.codes, strict=True)
    for (model, reference, response), times in weighed(keys, weights).items():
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


def _check_scored(draft: Draft, plan: Plan) -> None:
    """Most rows must count toward something."""
    is_scored = {
        name: [each is not None for each in found] for name, found in plan.meanings.items()
    }
    for marking in plan.markings.values():
        codes = range(len(marking.references.values))
        is_scored[marking.references.name] = [
            marking.mark(c, c if marking.is_verdict else 0)[0] != NO_CLASS for c in codes
        ]
    if any(map(all, is_scored.values())):
        return
    columns = (map(each.__getitem__, draft.column(name).codes) for name, each in is_scored.items())
    rows, scored = draft.table.rows, sum(map(any, zip(*columns, strict=True)))
    if 2 * scored < rows:
        name = next(iter(draft.roles.reference or is_scored))
        column = draft.column(name)
        choices = draft.filling(name, "right answer") if draft.roles.reference else []
        if name in draft.roles.outcome and draft.is_guessed(name):
            choices.append(choice("No: the rest were assigned, and are invalid", "verdict", name))
        raise Question(
            "Should the rest be left out?",
            *choices,
            choice(f"Yes: show the result for those {scored:,}", "as-read"),
            evidence=f"Only {scored:,} of {rows:,} rows can be scored. The commonest values of "
            f"{quoted(name)} are {_values(column.uses())}.",
        )


def _values(uses: Counter[str]) -> str:
    return ", ".join(
        (quoted(text) if text else "a blank") + f" ({rows:,} times)" * (rows > 1)
        for text, rows in uses.most_common(3)
    )


def _patterns(marking: Marking, responses: Counter[str]) -> dict[Choice, int]:
    return dict(offers(marking.classes, Counter(dict(responses.most_common(TRIED)))))


def _check_valid(draft: Draft, tallies: list[_Tally]) -> None:
    if any(tally.valid for tally in tallies):
        return
    marking, invalid = tallies[0].marking, sum((tally.invalid for tally in tallies), Counter[str]())
    cause = f"No response is valid. The commonest are {_values(invalid)}."
    if draft.options.extract:
        cause = f"The pattern finds no valid answer in responses such as {_values(invalid)}."
    if marking.is_verdict:
        raise Question("Did every one fail?", choice("Yes: show 0%", "as-read"), evidence=cause)
    choices = list(_patterns(marking, invalid))
    if draft.is_guessed(marking.responses.name):
        choices += draft.offer(
            "decision", could_hold_answers(draft, draft.free()), "The answers are in {}"
        )
    if marking.classes and any(invalid):
        settings = (("answers", "open"), ("as-read", ""))
        choices.append(Choice("It is the whole response, so these are wrong", settings))
    raise Question(
        "Where is each response’s answer?" if any(invalid) else "Did the model never answer?",
        *choices,
        choice("There is no answer: count them as invalid", "as-read"),
        evidence=f"{cause} The right answers include {commonest(marking.references)}.",
        takes_pattern=any(invalid),
    )


def _check_pattern(draft: Draft, markings: list[Marking]) -> None:
    """Bare answers need no pattern, so they can hide one that never matches."""
    pattern = read_pattern(draft.options.extract)
    if markings[0].classes and not any(
        pattern.search(t) for m in markings for t in m.responses.values
    ):
        raise Question(
            "Where is each response’s answer?",
            *_patterns(markings[0], Counter(sample(markings[0].responses))),
            choice("Go on with the responses that are classes already", "as-read"),
            evidence="The pattern matches no response.",
            takes_pattern=True,
        )


def _check_classes(draft: Draft, tally: _Tally) -> None:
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
        for rows in patterns.values()
    ):
        raise Question(
            "Is there an answer inside them?",
            *patterns,
            choice("No: count them as invalid", "as-read"),
            evidence=f"{spoken.total():,} of a model’s {tally.scored:,} responses are not a class "
            f"as they stand, such as {values}.",
            takes_pattern=True,
        )
    unanswered = [
        each for number, each in enumerate(marking.classes) if number not in tally.decided
    ]
    is_often = spoken.most_common(1)[0][1] >= max(3, NOTICEABLE * tally.scored)
    is_renamed = unanswered and is_often if tally.valid else len(spoken) > 1
    if is_renamed and not draft.options.labels:
        raise Question(
            "Are those invalid? If they are other names for the classes, make the names agree.",
            choice("Yes: count them as invalid", "as-read"),
            *draft.leaving_out(name),
            evidence=f"In {quoted(name)}, a model never answers {listed(unanswered, 3)}, "
            f"but often {values}.",
        )


def _check_open(draft: Draft, tally: _Tally, is_any_correct: bool) -> None:
    """Every response is valid here, so a wrong reading shows only as wrong answers."""
    marking = tally.marking
    references, responses = marking.references, marking.responses
    pairs = [
        (references.values[r], responses.values[d], rows)
        for (r, d), rows in tally.wrong.most_common(TRIED)
    ]
    if not pairs or draft.options.answers == "all-of":
        return
    wrong = Counter[str]()
    for _, text, rows in pairs:
        wrong[text] += rows
    least = max(2, NOTICEABLE * tally.scored * wrong.total() / tally.wrong.total())
    example = f"{quoted(pairs[0][1])} is marked against {quoted(pairs[0][0])}"
    if sum(rows for _, text, rows in pairs if text[:1] == "[" and "," in text) >= least:
        raise Question(
            f"The responses are lists: {example}. If they are several runs, give each a row.",
            choice("A list is right if it has the same members", "answers", "all-of"),
            choice("Only the very same text is right", "as-read"),
        )
    if has_fractions(responses) and tally.correct < 0.2 * tally.valid:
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
    patterns = _patterns(marking, wrong) or _patterns(marking, Counter(r for r, *_ in pairs))
    raise Question(
        "Where is each response’s answer?",
        *(each for each in patterns if each.settings[0][1] != draft.options.extract),
        choice("It is the whole response: only an exact match is right", "as-read"),
        evidence=cause,
        takes_pattern=True,
    )


def _holds_the_answer(reference: str, response: str) -> bool:
    right, text = accepted(reference), label_key(response[-2 * TRIED_LENGTH :])
    found = (tried(pattern, response) or "" for pattern in patterns_for(()).values())
    is_inside = (re.search(rf"(?<![\w.,-]){re.escape(key)}(?!\w|[.,]\d)", text) for key in right)
    return any(answer_key(answer) in right for answer in found) or any(is_inside)


def _check_measures(draft: Draft, plan: Plan) -> None:
    roles, rows = draft.roles, draft.table.rows
    for name in roles.outcome:
        column, found = draft.column(name), plan.meanings[name]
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
