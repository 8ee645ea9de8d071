"""Find what identifies an item, so that its repeats are never counted as new cases."""

from collections import Counter

from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import is_called, words
from pycore.results.read.grouping import Groups
from pycore.results.read.values import is_numbers
from pycore.results.roles import Choice, Proposal, Question, Roles, choice, free_columns, listed
from pycore.results.work import quoted

# A column with no telling name looks like an id if it has this many values, and they repeat.
LEAST_ITEMS = 10
MOST_REPLICATES = 100
MOST_CONDITIONS = 20
ROW_NUMBERS = ("id", "idx", "uid", "uuid", "sampleid", "exampleid", "instanceid")


def propose_items(groups: Groups, roles: Roles, given: Roles) -> Proposal:
    runs = [
        name for name in free_columns(groups.table, roles) if is_called(name, vocabulary.REPLICATE)
    ]
    roles = roles.plus("replicate", *(name for name in runs if _repeats(groups, roles, name)))
    if not roles.item:
        roles, question = _find_id(
            groups, roles, [n for n in free_columns(groups.table, roles) if n not in runs]
        )
        if question:
            return Proposal(roles, question)
    return Proposal(roles, _ask_about_conditions(groups, roles, given))


def _find_id(groups: Groups, roles: Roles, free: list[str]) -> Proposal:
    named = [name for name in free if is_called(name, vocabulary.ITEM)]
    ids = [name for name in named if _is_id(name)]
    repeated = [name for name in ids if _repeats(groups, roles, name)]
    samples = [name for name in repeated if "sample" in words(name)]
    if samples and len(samples) < len(
        repeated
    ):  # Beside another id, it counts that item's samples.
        roles, repeated = (
            roles.plus("replicate", *samples),
            [n for n in repeated if n not in samples],
        )
    if any(_differ(groups, repeated[0], name) for name in repeated[1:]):
        choices = [*(choice("item", name) for name in repeated), choice("item", *repeated)]
        return Proposal(roles, Question("Which of these ids says what the item is?", choices))
    if repeated:
        return Proposal(_completed(groups, roles.plus("item", repeated[0]), free), None)

    has_runs = any(groups.count(name) > 1 for name in roles.replicate)
    if not has_runs and any("".join(words(name)) not in ROW_NUMBERS for name in ids):
        return Proposal(roles.plus("item", ids[0]), None)
    for name in named:  # The question itself, or its number.
        if _repeats(groups, roles, name):
            found = _completed(groups, roles.plus("item", name), free)
            if not ids or _has_one_reference(groups, found, *found.item):
                return Proposal(found, None)
    suspects = [name for name in free if name not in named and _looks_like_id(groups, roles, name)]
    if has_runs:
        return _with_runs(groups, roles, suspects, free)
    if suspects:
        suspects = [name for name in suspects if "sample" not in words(name)] or suspects
        suspects.sort(key=lambda name: not is_called(name, vocabulary.MAYBE_ITEM))
        ask = f"Values of {listed(suspects)} repeat. Is each one an item, asked several times?"
        choices = [*(choice("item", name) for name in suspects), choice("ignore", *suspects)]
        return Proposal(roles, Question(ask, choices))
    return Proposal(roles.plus("item", *(ids or named)[:1]), None)


def _with_runs(groups: Groups, roles: Roles, suspects: list[str], free: list[str]) -> Proposal:
    """Something was repeated. It is a column whose values come once in each run."""
    others = [*free, *roles.ignore, *roles.by]
    fitting = [
        name
        for name in others
        if _repeats(groups, roles, name) and not _repeats(groups, roles, name, *roles.replicate)
    ]
    sure = [name for name in fitting if name in free and is_called(name, vocabulary.MAYBE_ITEM)]
    if sure:
        return Proposal(roles.plus("item", sure[0]), None)
    ask = f"{listed(roles.replicate)} numbers replicates. Which column says what was repeated?"
    choices = [choice("item", name) for name in fitting or suspects or free]
    return Proposal(roles, Question(ask, [*choices, choice("ignore", *roles.replicate)]))


def _ask_about_conditions(groups: Groups, roles: Roles, given: Roles) -> Question | None:
    """If one column tells an id's rows apart, they may be other models or other items."""
    if not roles.item or not _repeats(groups, roles, *roles.item, *roles.replicate):
        return None
    for name in [*free_columns(groups.table, roles), *(() if given.item else roles.by)]:
        column = groups.table.columns[name]
        if name in roles.item or name in roles.replicate or len(column.values) > MOST_CONDITIONS:
            continue
        is_counter = sorted(column.values, key=lambda text: (len(text), text)) in (
            [str(number + start) for number in range(len(column.values))] for start in (0, 1)
        )
        is_shared = 2 * len(column.values) <= groups.table.rows
        if not is_shared or (is_counter and given.item):
            continue
        if not _repeats(groups, roles, *roles.item, *roles.replicate, name):
            stays: Choice = choice("by", name) if name in roles.by else ()
            choices = [
                choice("model", name),
                choice("replicate", name) + stays,
                choice("item", name, *roles.item) + stays,
            ]
            ask = f"Rows that share an id differ in {quoted(name)}. What does that column hold?"
            return Question(ask, choices)
    return None


def _is_id(name: str) -> bool:
    return "".join(words(name)).endswith(("id", "idx", "index", "item"))


def _differ(groups: Groups, first: str, second: str) -> bool:
    return not groups.count(first) == groups.count(second) == groups.count(first, second)


def _repeats(groups: Groups, roles: Roles, *names: str) -> bool:
    """Whether some value comes twice for one model."""
    within = roles.model + roles.pack
    if groups.count(*within) * groups.count(*names[:1]) < groups.table.rows and not names[1:]:
        return True
    return groups.count(*within, *names) < groups.table.rows


def _has_one_reference(groups: Groups, roles: Roles, *names: str) -> bool:
    key = roles.pack + names
    return not roles.reference or groups.count(*key, *roles.reference) == groups.count(*key)


def _completed(groups: Groups, roles: Roles, free: list[str]) -> Roles:
    """If question numbers start again in each topic, the topic is part of the id."""
    if "doc_hash" in free and groups.count(*roles.item, "doc_hash") > groups.count(*roles.item):
        return roles.plus("item", "doc_hash")

    def fits(*names: str) -> bool:
        is_twice_in_a_run = roles.replicate and _repeats(groups, roles, *names, *roles.replicate)
        return not is_twice_in_a_run and _has_one_reference(groups, roles, *names)

    # Without a reference to go by, only a stratum is safe to add: another column may be a model.
    has_one_reference = _has_one_reference(groups, roles, *roles.item)
    others = [*roles.by, *(() if has_one_reference else free)]
    if not others or fits(*roles.item):
        return roles
    parts = [name for name in others if name not in roles.item and fits(name, *roles.item)]
    # A column that differs in every row would fit too, and would hide the replicates.
    parts = [
        name for name in parts if name in roles.by or _repeats(groups, roles, name, *roles.item)
    ]
    return roles._replace(item=(min(parts, key=groups.count), *roles.item)) if parts else roles


def _looks_like_id(groups: Groups, roles: Roles, name: str) -> bool:
    column, rows = groups.table.columns[name], groups.table.rows
    values = len(column.values)
    if values in (1, rows) or is_called(name, vocabulary.STRATUM):
        return False
    if words(name)[-1:] not in (("id",), ("idx",)) and not is_called(name, vocabulary.MAYBE_ITEM):
        if values < LEAST_ITEMS:
            return False
        sizes = Counter(Counter(groups.by(*roles.model, *roles.pack, name).codes).values())
        (size, alike), *_ = sizes.most_common()
        is_even = 1 < size <= min(MOST_REPLICATES, values) and alike >= 0.6 * sizes.total()
        is_varied_text = values**2 >= rows >= 1.5 * sizes.total() and not is_numbers(column)
        if not (is_even or is_varied_text):
            return False
    return _repeats(groups, roles, name) and _has_one_reference(groups, roles, name)
