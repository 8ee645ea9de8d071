"""Whether the right answers are classes or open, and so how each column of responses is marked."""

from collections import Counter

from pycore.results.infer.draft import Draft
from pycore.results.infer.marking import (
    Marking,
    as_list,
    by_answer,
    by_class,
    by_verdict,
    extracted,
    members,
)
from pycore.results.infer.probabilities import ask_for_cutoff, decided, has_fractions
from pycore.results.limits import MAX_CLASSES
from pycore.results.messages import Question, ResultsError, choice, listed, quoted
from pycore.results.options import read_pattern
from pycore.results.read.table import Column
from pycore.results.read.values import NOT_REPORTED, is_numbers, label_key, labels, natural_order

# PyTorch's mark for a position that no loss is taken on.
PADDING = "-100"
# Each often means that there is no reference, but can be a class.
MARKERS = {
    *("unlabeled", "unlabelled", "unknown", "?", "<pad>", "[pad]"),
    *("-1", "-9", "-99", "-999"),
    *NOT_REPORTED - {"", "none", "-"},
}
FEW_CLASSES = 30


def settle_markings(draft: Draft) -> dict[str, Marking]:
    roles, options = draft.roles, draft.options
    markings = {name: by_verdict(draft.column(name)) for name in roles.verdict}
    if not roles.decision:
        return markings
    reference = draft.column(roles.reference[0])
    keys, shown = labels(reference)
    unscored = set(map(label_key, options.unscored))
    found = {key: shown[key] for key in keys if key and key not in unscored}
    if not found:
        raise ResultsError(f"Column {quoted(reference.name)} is blank, so nothing can be scored.")
    columns = list(map(draft.column, roles.decision))
    cut = _to_cut(draft, reference, found)
    if options.extract:
        draft.notes.append("Each answer is what the pattern found inside its response.")
    answers = {c.name: _extracted(options.extract, c, found) for c in columns}
    given = {key for name in roles.decision for key in map(label_key, answers[name])} - {""}
    kind = "classes" if options.cutoff else _kind(draft, reference, found, given)
    if kind != "classes":
        solved = _solved(options.extract, reference)
        marked = (by_answer(kind, solved, unscored, c, answers[c.name]) for c in columns)
        return markings | dict(zip(roles.decision, marked, strict=True))
    unscored |= _unscored(draft, reference, found, given)
    classes = _classes(
        draft, reference, {k: name for k, name in found.items() if k not in unscored}
    )
    if options.cutoff:
        answers |= {name: decided(draft, draft.column(name), classes) for name in cut}
    return markings | {
        c.name: by_class(classes, reference, unscored, c, answers[c.name]) for c in columns
    }


def _to_cut(draft: Draft, reference: Column, found: dict[str, str]) -> list[str]:
    """The decisions that are numbers but not classes. Fractions of two classes need a cutoff."""
    options, columns = draft.options, map(draft.column, draft.roles.decision)
    names = [c.name for c in columns if is_numbers(c) and set(labels(c).keys) - {"", *found}]
    if options.cutoff and not names:
        raise ResultsError("A cutoff needs a column of probabilities, and no decision is one.")
    could_cut = len(found) <= 2 and not (
        options.cutoff or options.as_read or has_fractions(reference)
    )
    if could_cut and (fractions := draft.where(has_fractions, names)):
        raise ask_for_cutoff(draft, fractions)
    return names


def _solved(extract: str, reference: Column) -> Column:
    """A worked solution ends in its answer, as a response does."""
    pairs = zip(reference.values, _extracted(extract, reference, {}), strict=True)
    return reference._replace(values=[old if as_list(old) else new or old for old, new in pairs])


def _extracted(extract: str, column: Column, classes: dict[str, str]) -> list[str]:
    """A response that the pattern does not match has no answer, unless it is a bare one."""
    if not extract:
        return column.values
    pattern = read_pattern(extract)
    return [
        text
        if label_key(text) in classes
        else extracted(pattern, text) or (text if " " not in text else "")
        for text in column.values
    ]


def _kind(draft: Draft, reference: Column, found: dict[str, str], given: set[str]) -> str:
    options, lists = draft.options, draft.table.lists
    if options.answers or options.labels or draft.roles.weight:
        return options.answers or "classes"
    is_listed = any(
        text.startswith("[") and ("," in text or as_list(text)) for text in found.values()
    )
    if is_listed and (
        lists.intersection(draft.roles.decision) or any(key[0] == "[" for key in given)
    ):
        raise Question(
            "Both the right answers and the responses are lists. When is a response right?",
            choice("When it has the same members", "answers", "all-of"),
            choice("When it is one of the right answers", "answers", "one-of"),
        )
    several = [text for text in found.values() if members(text, "|;")[1:] and not as_list(text)]
    parts = {label_key(part) for text in several for part in members(text, "|;")}
    if parts & given and not any(members(key, "|;")[1:] for key in given):
        raise Question(
            f"Does {quoted(several[0])} list several answers, any of which is right?",
            choice("Yes: any one is right", "answers", "one-of"),
            choice("Yes, but all are needed", "answers", "all-of"),
            choice("No: it is one answer", "answers", "open"),
        )
    return "open" if _is_open(draft, reference, found, given) else "classes"


def _is_open(draft: Draft, reference: Column, found: dict[str, str], given: set[str]) -> bool:
    """Classes come again and again. The share of items whose answer is theirs alone tells."""
    if len(found) > MAX_CLASSES or any(map(as_list, found.values())):
        return True
    strays = given - found.keys()
    if all(len(key) == 1 and key.isalpha() for key in found) or (
        len(found) <= FEW_CLASSES and not strays
    ):
        return False
    roles, groups = draft.roles, draft.groups
    codes = groups.by(reference.name).codes
    if roles.item:
        items = groups.by(*roles.pack, *roles.item).codes
        uses = Counter(code for code, _ in set(zip(codes, items, strict=True)))
    else:
        models = groups.by(*roles.model).codes
        uses = Counter(code for code, model in zip(codes, models, strict=True) if model == 0)
    alone = sum(size == 1 for size in uses.values()) / uses.total()
    if alone >= 0.5 and len(found) > 5:
        return True
    could_be = (alone >= 0.75 and len(found) > 2) or (alone >= 0.1 and len(found) > 5)
    if strays and (could_be or (len(found) > 10 and is_numbers(reference))):
        raise Question(
            f"Some responses, such as {quoted(min(strays))}, are never a right answer in "
            f"{quoted(reference.name)}. Are they wrong, or invalid?",
            choice("Wrong: any answer is allowed", "answers", "open"),
            choice(f"Invalid: only its {len(found):,} classes are allowed", "answers", "classes"),
        )
    return False


def _unscored(draft: Draft, reference: Column, found: dict[str, str], given: set[str]) -> set[str]:
    declared = set(map(label_key, draft.options.labels))
    markers = (found.keys() & MARKERS) - given - declared
    is_padded = PADDING in found.keys() - declared and all(
        key.isdecimal() for key in found.keys() - markers - {PADDING}
    )
    if (
        markers
        and len(found) > len(markers) + 1
        and not (draft.options.as_read or draft.options.answers)
    ):
        names = [found[key] for key in sorted(markers)]
        raise Question(
            f"{quoted(reference.name)} holds {listed(names)}, which no model ever answers. Does it "
            "mean that the row has no right answer?",
            choice("Yes: leave those rows out", "unscored", *names),
            choice("No: it is a class", "answers", "classes"),
        )
    if is_padded and len(found) > 1:
        draft.notes.append(f"{quoted(PADDING)} is read as padding, so its rows are not scored.")
        return {PADDING}
    return set()


def _classes(draft: Draft, reference: Column, found: dict[str, str]) -> dict[str, str]:
    """The legal decisions, by key: the reference's classes, and any others that were declared."""
    options = draft.options
    order = sorted(found, key=lambda key: (natural_order(key), key))
    extra = {label_key(label): label.strip() for label in options.labels if label.strip()}
    for key in order if options.only_labels else ():
        if key not in extra:
            what = f"{quoted(found[key])} is not one of the labels {listed(extra.values())}."
            raise draft.table.fault(reference, labels(reference).keys.index(key), what)
    keys = dict.fromkeys([*extra, *order] if options.only_labels else [*order, *extra])
    if len(keys) > MAX_CLASSES:
        raise Question(
            f"There are {len(keys):,} classes, and the limit is {MAX_CLASSES}.",
            choice("Mark them as open answers, with no matrix", "answers", "open"),
        )
    draft.note_spellings(reference.name, "class")
    if markers := [found[key] for key in order if key in NOT_REPORTED - {"none", "-"}]:
        draft.notes.append(f"{listed(markers)} counts as a class. If it means missing, blank it.")
    return {key: found.get(key) or extra[key] for key in keys}
