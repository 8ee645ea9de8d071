"""Probabilities of one of two classes, which a cutoff turns into decisions."""

from pycore.results.infer.draft import Draft, commonest, heading, sample
from pycore.results.messages import Choice, Question, ResultsError, choice, quoted
from pycore.results.options import read_cutoff
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import has_word, words
from pycore.results.read.table import Column
from pycore.results.read.values import FLAGS, is_numbers, label_key, labels, scores
from pycore.text.numbers import is_number, to_float

POSITIVE = FLAGS | {
    "positive": True,
    "pos": True,
    "+1": True,
    "negative": False,
    "neg": False,
    "-1": False,
}


def has_fractions(column: Column) -> bool:
    return is_numbers(column) and any(
        "." in label_key(text).replace(",", ".") for text in sample(column)
    )


def probability_columns(draft: Draft, reference: str) -> list[str]:
    """Beside two classes, the columns that lie between 0 and 1 or are named as if they did."""
    if len(set(labels(draft.column(reference)).keys[:10]) - {""}) > 2:
        return []
    names = draft.where(
        has_fractions, [*filter(draft.is_guessed, draft.roles.score), *draft.free()]
    )
    named = [n for n in names if has_word(n, vocabulary.PROBABILITY | vocabulary.DECISION)]
    return named + [n for n in names if n not in named and _usual_cutoff(draft.column(n)) == "0.5"]


def _usual_cutoff(column: Column) -> str:
    numbers = [to_float(text) for text in sample(column) if is_number(text)]
    return "0" if min(numbers, default=0) < 0 else "50" if max(numbers, default=0) > 1 else "0.5"


def ask_for_cutoff(draft: Draft, names: list[str]) -> Question:
    guessed = [name for name in names if draft.is_guessed(name)]

    def with_cutoff(label: str, *columns: str) -> Choice:
        first = draft.column(columns[0])
        cutoff = _usual_cutoff(first)
        settings = (*(("decision", n) for n in columns if n in guessed), ("cutoff", cutoff))
        return Choice(f"{label}, with a cutoff of {cutoff}", settings, commonest(first))

    return Question(
        "Are they probabilities, to be cut into the two classes?",
        *(with_cutoff(heading(name), name) for name in names),
        *([with_cutoff("All of these", *names)] if names[1:] else []),
        *(choice(f"{heading(name)} is a score: give its mean", "score", name) for name in guessed),
        evidence=f"{quoted(names[0])} holds numbers that are not among the reference’s classes.",
    )


def decided(draft: Draft, column: Column, classes: dict[str, str]) -> list[str]:
    """For each distinct probability, the class that the cutoff gives. At the cutoff is above it."""
    cutoff = read_cutoff(draft.options.cutoff)
    if len(classes) != 2:
        raise ResultsError(
            f"A cutoff chooses between two classes, and the reference has {len(classes):,}. "
            "Add a column with the class that the model chose."
        )
    found = scores(draft.table, column)
    numbers = [each for each in found if each is not None]
    if min(numbers) >= 0 and max(numbers) <= 1 and not 0 <= cutoff <= 1:
        raise Question(
            "Which cutoff?",
            choice("0.5", "cutoff", "0.5"),
            evidence=f"{quoted(column.name)} lies between 0 and 1, so its cutoff must too.",
        )
    above = _class_of(draft, column.name, classes)
    (below,) = classes.keys() - {above}
    draft.notes.append(
        f"{quoted(column.name)} counts as {quoted(classes[above])} from {cutoff:g} up, and as "
        f"{quoted(classes[below])} below that."
    )
    return ["" if p is None else classes[above if p >= cutoff else below] for p in found]


def _class_of(draft: Draft, name: str, classes: dict[str, str]) -> str:
    """The key of the class that the numbers are for."""
    if said := draft.options.positive:
        if label_key(said) in classes:
            return label_key(said)
    else:
        parts = set(words(name)[1:] if words(name)[:1] == ("y",) else words(name))
        named = [key for key in classes if parts.issuperset(words(key)) and key[:1] != "-"]
        named = [
            key
            for key in named
            if not key.isdecimal() or parts <= vocabulary.PROBABILITY | {key, "class"}
        ]
        signs = {POSITIVE.get(key): key for key in classes}
        if len(named) == 1:
            return named[0]
        if signs.keys() == {True, False}:
            return signs[parts.isdisjoint(("negative", "neg", "false"))]
    raise Question(
        f"Which class does a high {quoted(name)} stand for?",
        *(choice(label, "positive", label) for label in classes.values()),
    )
