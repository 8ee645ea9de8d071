"""Find what identifies an item, so that its repeats are never counted as new cases."""

from collections import Counter
from itertools import islice

from pycore.results.infer.draft import Draft, doubt, heading
from pycore.results.messages import Choice, Question, choice, listed, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import called, is_called, words
from pycore.results.read.table import Column
from pycore.results.read.values import is_numbers
from pycore.results.roles import Names

# A column with no telling name looks like an id if it has this many values, and they repeat.
LEAST_ITEMS = 10
MOST_REPLICATES = 100
MOST_CONDITIONS = 20
ROW_NUMBERS = ("id", "idx", "uid", "uuid", "sampleid", "exampleid", "instanceid")
SEPARATE = "Each row is a case of its own"


def propose_items(draft: Draft) -> None:
    if draft.roles.weight:  # A row of many cases is no item, unless the user says so.
        return
    runs = called(draft.free(), vocabulary.REPLICATE)
    draft.add("replicate", *(name for name in runs if draft.repeats(name)))
    if not draft.roles.item:
        _find_id(draft, [name for name in draft.free() if name not in runs])
    _ask_about_conditions(draft)


def _find_id(draft: Draft, free: list[str]) -> None:
    named = called(free, vocabulary.ITEM)
    ids = [name for name in named if _is_id(name)]
    has_runs = any(draft.groups.count(name) > 1 for name in draft.roles.replicate)
    # Among runs, a blank id is likely to stand for the one above.
    repeated = [
        name for name in ids if (draft.repeats(name) if has_runs else _repeats(draft, name))
    ]
    samples = [name for name in repeated if "sample" in words(name)]
    # Beside another id, it counts that item's samples.
    if samples and len(samples) < len(repeated):
        draft.add("replicate", *samples)
        repeated = [name for name in repeated if name not in samples]
    if any(_differ(draft, repeated[0], name) for name in repeated[1:]):
        together = choice("All of these together", "item", *repeated)
        raise Question(
            "Which of these ids says what the item is?", *draft.offer("item", repeated), together
        )
    if repeated:
        return draft.add("item", *_completed(draft, repeated[0], free))

    wordings = [name for name in free if _is_wording(draft, name)]
    if ids and not has_runs:
        # Items can share their words, as when each has its own picture.
        if alike := [name for name in wordings if _repeats(draft, name)]:
            draft.notes.append(
                f"Some rows share their {quoted(alike[0])}, but each has its own {quoted(ids[0])}, "
                "so each is an item."
            )
        if any("".join(words(name)) not in ROW_NUMBERS for name in ids):
            return draft.add("item", ids[0])
        named, free = ([name for name in each if name not in wordings] for each in (named, free))
    for name in named:  # The question itself, or its number.
        if _repeats(draft, name):
            item = _completed(draft, name, free)
            if _has_one_reference(draft, *item):
                if name in wordings and not has_runs and not _is_even(draft, name):
                    raise _ask_about_repeats(draft, [name])
                return draft.add("item", *item)
    suspects = [
        name for name in free if name not in named and _looks_like_id(draft, name, bool(ids))
    ]
    if has_runs:
        return _with_runs(draft, suspects, free)
    if suspects:
        suspects = [name for name in suspects if "sample" not in words(name)] or suspects
        suspects.sort(key=lambda name: not is_called(name, vocabulary.MAYBE_ITEM))
        raise _ask_about_repeats(draft, suspects)
    # One that never repeats changes no interval, but lets two models be paired.
    others = [
        name
        for name in free
        if words(name)[-1:] == ("id",) or is_called(name, vocabulary.MAYBE_ITEM)
    ]
    unique = (name for name in [*ids, *named, *others] if not _repeats(draft, name))
    return draft.add("item", *islice(unique, 1))


def _ask_about_repeats(draft: Draft, names: list[str]) -> Question:
    return Question(
        f"Values of {listed(names)} repeat. Is each one an item, asked several times?",
        *draft.offer("item", names, "Each {} is one item"),
        choice(SEPARATE, "ignore", *names),
    )


def _with_runs(draft: Draft, suspects: list[str], free: list[str]) -> None:
    """Something was repeated. It is a column whose values come once in each run."""
    roles = draft.roles
    fitting = [
        name
        for name in [*free, *roles.by]
        if draft.repeats(name) and not draft.repeats(name, *roles.replicate)
    ]
    if sure := [name for name in called(fitting, vocabulary.MAYBE_ITEM) if name in free]:
        return draft.add("item", sure[0])
    raise Question(
        f"{listed(roles.replicate)} numbers replicates. Which column says what was repeated?",
        *draft.offer("item", fitting or suspects or free),
        choice(SEPARATE, "ignore", *roles.replicate),
        *[choice("None does: score each run on its own", "model", *roles.replicate)]
        * (not draft.given.replicate),
    )


def _ask_about_conditions(draft: Draft) -> None:
    """If one column tells an id's rows apart, they may be other models or other items."""
    roles, given = draft.roles, draft.given
    if not roles.item or not _repeats(draft, *roles.item, others=roles.replicate):
        return
    for name in [*draft.free(), *(() if given.item else roles.by)]:
        values = draft.column(name).values
        if name in roles.item or name in roles.replicate or len(values) > MOST_CONDITIONS:
            continue
        is_counter = sorted(values, key=lambda text: (len(text), text)) in (
            [str(number + start) for number in range(len(values))] for start in (0, 1)
        )
        if 2 * len(values) > draft.table.rows or (is_counter and given.item):
            continue
        if not draft.repeats(*roles.item, *roles.replicate, name):
            stays = (("by", name),) if name in roles.by else ()
            parts = tuple(("item", each) for each in (name, *roles.item))
            raise Question(
                f"Rows that share an id differ in {quoted(name)}. What does that column hold?",
                choice("Different models or conditions", "model", name),
                Choice("Repeated runs of one item", (("replicate", name), *stays)),
                Choice("Different items, whose ids start again", parts + stays),
            )


def _is_id(name: str) -> bool:
    return "".join(words(name)).endswith(("id", "idx", "index", "item"))


def _is_wording(draft: Draft, name: str) -> bool:
    is_text = words(name)[-1:] == ("text",) or is_called(name, vocabulary.QUESTION)
    return is_text and not _is_id(name) and not is_numbers(draft.column(name))


def _differ(draft: Draft, first: str, second: str) -> bool:
    count = draft.groups.count
    return not count(first) == count(second) == count(first, second)


def _repeats(draft: Draft, *names: str, others: Names = ()) -> bool:
    """Whether an id comes twice for one model. Blanks are no id, however many."""
    blank = _blank_rows(draft, names)
    if not blank:
        return draft.repeats(*names, *others)
    codes = draft.groups.by(*draft.roles.unpooled, *names, *others).codes
    ids = [code for row, code in enumerate(codes) if row not in blank]
    return len(set(ids)) < len(ids)


def _blank_rows(draft: Draft, names: Names) -> set[int]:
    columns = list(map(draft.column, names))
    if not all("" in column.values for column in columns):
        return set()
    rows = zip(*(column.texts() for column in columns), strict=True)
    return {row for row, texts in enumerate(rows) if not any(texts)}


def _has_one_reference(draft: Draft, *names: str) -> bool:
    roles, count = draft.roles, draft.groups.count
    key = (*roles.unpooled, *names)
    if not roles.reference or count(*key, roles.reference[0]) == count(*key):
        return True
    has_blanks = any("" in draft.column(name).values for name in (roles.reference[0], *names))
    return has_blanks and not _second_references(draft, names)


def _second_references(draft: Draft, names: Names) -> list[tuple[int, int]]:
    """For each item with two references, the first rows that have them."""
    roles, groups = draft.roles, draft.groups
    items, references = groups.by(*roles.unpooled, *names).codes, groups.by(roles.reference[0])
    blank, first, second = _blank_rows(draft, names), dict[int, int](), dict[int, int]()
    for row, (item, code) in enumerate(zip(items, references.codes, strict=True)):
        is_known = row not in blank and references.names[code][0]
        if is_known and references.codes[first.setdefault(item, row)] != code:
            second.setdefault(item, row)
    return [(first[item], row) for item, row in second.items()]


def _completed(draft: Draft, name: str, free: list[str]) -> Names:
    """If question numbers start again in each topic, the topic is part of the id."""
    roles = draft.roles

    def fits(*names: str) -> bool:
        is_twice_in_a_run = roles.replicate and draft.repeats(*names, *roles.replicate)
        return not is_twice_in_a_run and _has_one_reference(draft, *names)

    # Without a reference to go by, only a stratum is safe to add: another column may be a model.
    others = [*roles.by, *(() if _has_one_reference(draft, name) else free)]
    if not others or fits(name):
        return (name,)
    # A column that differs in every row would fit too, and would hide the replicates.
    parts = [
        each for each in others if each != name and (each in roles.by or draft.repeats(each, name))
    ]
    parts = [each for each in parts if fits(each, name)]
    return (min(parts, key=draft.groups.count), name) if parts else (name,)


def _is_even(draft: Draft, name: str) -> bool:
    """Whether most of its values come equally often, as planned repeats do."""
    codes = draft.groups.by(*draft.roles.unpooled, name).codes
    sizes = Counter(Counter(codes).values())
    size, alike = sizes.most_common(1)[0]
    return 1 < size <= MOST_REPLICATES and alike >= 0.6 * sizes.total()


def _looks_like_id(draft: Draft, name: str, has_id: bool) -> bool:
    column, rows = draft.column(name), draft.table.rows
    values = len(column.values)
    if values in (1, rows) or is_called(name, vocabulary.STRATUM):
        return False
    if words(name)[-1:] not in (("id",), ("idx",)) and not is_called(name, vocabulary.MAYBE_ITEM):
        if values < LEAST_ITEMS or values**2 < rows / draft.groups.count(*draft.roles.model):
            return False
        is_varied_text = not has_id and rows >= 1.5 * values and not is_numbers(column)
        if not (is_varied_text or _is_even(draft, name)):
            return False
    return _repeats(draft, name) and _has_one_reference(draft, name)


def settle_items(draft: Draft) -> None:
    """An item has one reference, and a row with no id is an item only where that is harmless."""
    names = draft.roles.item
    if not names:
        return None
    if not _has_one_reference(draft, *names):
        return _settle_conflicts(draft, _second_references(draft, names))
    for name in names:
        draft.note_spellings(name, "id")
    if not (blank := _blank_rows(draft, names)):
        return None
    models = draft.groups.by(*draft.roles.model).codes
    named = {model for row, model in enumerate(models) if row not in blank}
    among_named = sorted(row for row in blank if models[row] in named)
    could_be_repeats = len(among_named) > max(1, draft.table.rows // 10)
    if could_be_repeats or draft.roles.replicate or _repeats(draft, *names):
        what = "this is blank, so the row’s item is unknown."
        fault = draft.table.fault_at(min(among_named or blank), names[0], what)
        apart = [choice(SEPARATE, "ignore", *names, *draft.roles.replicate)]
        raise doubt(
            fault, *draft.filling(names[0], "id"), *(apart if draft.is_guessed(names[0]) else [])
        )
    texts = enumerate(draft.column(names[0]).texts())
    own = Column.of(names[0], (f"(row {row})" if row in blank else text for row, text in texts))
    return draft.replace(draft.table.adding(own))


def _settle_conflicts(draft: Draft, conflicts: list[tuple[int, int]]) -> None:
    table, roles = draft.table, draft.roles
    (earlier, later), reference = conflicts[0], draft.column(roles.reference[0])
    item = " / ".join(draft.column(name).text(later) for name in roles.item)
    fault = table.fault_at(
        later,
        reference.name,
        f"item {quoted(item)} has two references, {quoted(reference.text(later))} here and "
        f"{quoted(reference.text(earlier))} on {table.place(earlier)}. If these are different "
        "items, add the column that tells them apart to the item id.",
    )
    if draft.given.item or table.schema:
        raise fault
    ids = Counter(draft.groups.by(*roles.unpooled, *roles.item).codes)
    if roles.replicate or 3 * len(conflicts) < sum(rows > 1 for rows in ids.values()):
        label = f"{heading(roles.item[0])} is no id: each row is a case of its own"
        raise Question(str(fault), choice(label, "ignore", *roles.item, *roles.replicate))
    draft.roles = roles._replace(item=())
    draft.notes.append(
        f"Rows that share {listed(roles.item)} differ in their right answers, so each is a case."
    )
