"""Find what identifies an item, so that its repeats are never counted as new cases."""

from collections import Counter

from pycore.results import column_names as vocabulary
from pycore.results.column_names import is_called, words
from pycore.results.grouping import Groups
from pycore.results.roles import Question, Roles, listed
from pycore.results.work import quoted

# A column with no telling name looks like an id if it has many values, each repeated alike.
LEAST_ITEMS = 10
MOST_REPLICATES = 100


def propose_items(groups: Groups, roles: Roles) -> tuple[Roles, Question | None]:
    free = [name for name in groups.table.columns if name not in roles.used]
    free = [name for name in free if any(groups.table.columns[name].values)]
    runs = [name for name in free if is_called(name, vocabulary.REPLICATE)]
    roles = roles.plus("replicate", *(name for name in runs if _repeats(groups, roles, name)))
    if roles.item:
        return roles, None
    free = [name for name in free if name not in runs]
    named = [name for name in free if is_called(name, vocabulary.ITEM)]
    # An id says more than the question's text, in which two items may happen to agree.
    named.sort(key=lambda name: not _is_id(name))
    repeated = [name for name in named if _repeats(groups, roles, name)]
    if repeated and (_is_id(repeated[0]) or not any(map(_names_the_item, named))):
        return _completed(groups, roles.plus("item", repeated[0]), [*roles.by, *free]), None

    suspects = [name for name in free if name not in named and _looks_like_id(groups, roles, name)]
    if any(groups.count(name) > 1 for name in roles.replicate):
        ask = f"{listed(roles.replicate)} numbers replicates. Which column says what was repeated?"
        choices = [(name, "item") for name in suspects or free or roles.by]
        return roles, Question(ask, [*choices, (roles.replicate[0], "ignore")])
    if suspects and not any(map(_names_the_item, named)):
        ask = f"Values of {quoted(suspects[0])} repeat. Is each one an item, asked several times?"
        return roles, Question(ask, [(suspects[0], role) for role in ("item", "ignore")])
    return roles.plus("item", *named[:1]), None


def _is_id(name: str) -> bool:
    return "".join(words(name)).endswith(("id", "idx", "index", "number", "item"))


def _names_the_item(name: str) -> bool:
    """A bare `id` may only number the rows."""
    return _is_id(name) and words(name) not in (("id",), ("idx",), ("uid",), ("uuid",))


def _repeats(groups: Groups, roles: Roles, *names: str) -> bool:
    """Whether some value comes twice for one model."""
    within = roles.model + roles.pack
    if groups.count(*within) * groups.count(*names[:1]) < groups.table.rows and not names[1:]:
        return True
    return groups.count(*within, *names) < groups.table.rows


def _has_one_reference(groups: Groups, roles: Roles, *names: str) -> bool:
    key = roles.pack + names
    return not roles.reference or groups.count(*key, *roles.reference) == groups.count(*key)


def _completed(groups: Groups, roles: Roles, others: list[str]) -> Roles:
    """If question numbers start again in each topic, the topic is part of the id."""

    def fits(*names: str) -> bool:
        is_twice_in_a_run = roles.replicate and _repeats(groups, roles, *names, *roles.replicate)
        return not is_twice_in_a_run and _has_one_reference(groups, roles, *names)

    if fits(*roles.item):
        return roles
    parts = [name for name in others if name not in roles.item and fits(name, *roles.item)]
    # A column that differs in every row would fit too, and would hide the replicates.
    parts = [
        name for name in parts if name in roles.by or _repeats(groups, roles, name, *roles.item)
    ]
    return roles._replace(item=(min(parts, key=groups.count), *roles.item)) if parts else roles


def _looks_like_id(groups: Groups, roles: Roles, name: str) -> bool:
    values, rows = len(groups.table.columns[name].values), groups.table.rows
    if values == rows or is_called(name, vocabulary.STRATUM):
        return False
    if not _is_id(name) or words(name)[-1] not in ("id", "idx"):
        if values < LEAST_ITEMS:
            return False
        sizes = Counter(Counter(groups.by(*roles.model, *roles.pack, name).codes).values())
        (size, alike), *_ = sizes.most_common()
        if not 1 < size <= min(MOST_REPLICATES, values) or alike < 0.6 * sizes.total():
            return False
    return _repeats(groups, roles, name) and _has_one_reference(groups, roles, name)
