"""Find the reference and the decisions, by their names and by the labels that they share."""

from collections import Counter
from collections.abc import Iterable

from pycore.file_limits import MAX_CLASSES
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import is_called, mentions, words
from pycore.results.read.table import Table
from pycore.results.read.values import is_flags, is_numbers, label_key
from pycore.results.roles import Proposal, Question, Roles, choice
from pycore.results.work import quoted

SAMPLE_ROWS = 2_000
NEVER_AN_ANSWER = vocabulary.ITEM | vocabulary.REPLICATE | vocabulary.STRATUM | vocabulary.PACK


def propose_decisions(table: Table, roles: Roles, given: Roles) -> Proposal:
    used = roles.used
    # Blank columns stay in, since a model that never answered leaves one.
    free = [name for name in table.columns if name not in used and not name.startswith("stratum.")]
    strong = _named(free, vocabulary.DECISION)
    rest = [name for name in free if name not in strong]
    sure = _named(rest, vocabulary.REFERENCE) or [
        n for n in rest if words(n) == ("correct", "answer")
    ]
    labels = [name for name in _named(rest, vocabulary.WEAK_REFERENCE) if name not in sure]
    weak = [name for name in _named(rest, vocabulary.WEAK_DECISION) if name not in sure + labels]
    weak += _named(labels, vocabulary.MODEL)
    labels = [name for name in labels if name not in weak]
    if not sure + labels and (strong or roles.decision):
        labels = [name for name in weak if words(name)[-1] == "answer"]
    if not roles.reference:
        answers = [*roles.decision, *strong, *(name for name in weak if name not in labels)]
        roles, question = _find_reference(table, roles, given, answers, sure, labels)
        if question or not roles.reference:
            return Proposal(roles, question)
    if roles.decision:
        return Proposal(roles, None)
    reference = roles.reference[0]
    others = [name for name in free if name != reference and name not in sure + labels]
    named = _same_task(
        reference, sure + labels, [name for name in strong or weak if name in others]
    )
    return _find_decisions(table, roles, named, others)


def _find_reference(
    table: Table, roles: Roles, given: Roles, answers: list[str], sure: list[str], labels: list[str]
) -> Proposal:
    def fits(name: str) -> bool:
        return any(_legal_share(table, name, answer) >= 0.5 for answer in answers[:10])

    candidates = [name for name in sure + labels if fits(name)] or sure or labels
    candidates = [name for name in candidates if any(table.columns[name].values)]
    for role in () if candidates else ("outcome", "score"):
        for name in getattr(roles, role):
            if name not in given.used and mentions(name, vocabulary.OUTCOME) and fits(name):
                ask = f"Does {quoted(name)} hold the right answers, or say how each response did?"
                return Proposal(
                    roles, Question(ask, [choice("reference", name), choice(role, name)])
                )
    if roles.measured and not roles.decision:
        # An outcome has already marked the answers, so they need not be classes.
        candidates = [name for name in candidates if len(table.columns[name].values) <= MAX_CLASSES]
        if not (candidates and answers):
            return Proposal(roles, None)
    if len(candidates) == 1:
        return Proposal(roles.plus("reference", *candidates), None)
    if answers and not candidates:
        others = [name for name in table.columns if name not in roles.used and name not in answers]
        candidates = [name for name in others if fits(name)] or label_columns(table, others)
    question = Question(
        "Which column holds the reference answers?", [choice("reference", n) for n in candidates]
    )
    return Proposal(roles, question if candidates else None)


def _find_decisions(table: Table, roles: Roles, named: list[str], others: list[str]) -> Proposal:
    reference = table.columns[roles.reference[0]]
    is_text = not (is_numbers(reference) or is_flags(reference))
    # Numbers match by chance, but a class's name does not, however rarely a model gave one.
    alike = [
        name
        for name in others
        if not is_called(name, NEVER_AN_ANSWER)
        and _legal_share(table, reference.name, name) >= (0.05 if is_text else 0.5)
    ]
    if named[1:] and not any(mentions(name, vocabulary.DECISION) for name in named):
        named = [name for name in named if name in alike] or named  # Not the raw response.
    if named[1:] and not is_flags(reference) and not is_numbers(reference):
        named = [name for name in named if not is_flags(table.columns[name])] or named
    if named:
        kinds = vocabulary.DECISION | vocabulary.WEAK_DECISION | vocabulary.ABOUT
        more = [name for name in alike if is_text and kinds.isdisjoint(words(name))]
        return Proposal(roles.plus("decision", *(n for n in others if n in named + more)), None)
    if alike and table.has_header is not False and not is_flags(reference):
        return Proposal(roles.plus("decision", *alike), None)
    choices = [choice("decision", name) for name in alike or label_columns(table, others)]
    return Proposal(roles, Question("Which column holds the decisions?", choices))


def label_columns(table: Table, names: Iterable[str]) -> list[str]:
    columns = (table.columns[name] for name in names if not is_called(name, NEVER_AN_ANSWER))
    return [c.name for c in columns if any(c.values) and len(c.values) <= MAX_CLASSES]


def _named(names: Iterable[str], kind: frozenset[str]) -> list[str]:
    return [name for name in names if mentions(name, kind)]


def _same_task(reference: str, references: list[str], decisions: list[str]) -> list[str]:
    """Beside `true_5c` and `true_3c`, the decisions for `true_5c` are those that say `5c`."""
    others = {word for name in references if name != reference for word in words(name)}
    own = set(words(reference)) - others - vocabulary.REFERENCE - vocabulary.WEAK_REFERENCE
    return [name for name in decisions if others and own & set(words(name))] or decisions


def _legal_share(table: Table, reference: str, name: str) -> float:
    """How much of a column's start is among the reference's classes."""
    column = table.columns[name]
    classes = set(map(label_key, table.columns[reference].values[:SAMPLE_ROWS])) - {""}
    uses = Counter(column.codes[:SAMPLE_ROWS])
    legal = sum(times for code, times in uses.items() if label_key(column.values[code]) in classes)
    return legal / uses.total()
