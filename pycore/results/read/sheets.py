"""Which of a file's several tables to read: a workbook's sheets, or a JSON object's lists."""

from collections.abc import Collection, Sequence

from pycore.results.messages import Question, all_of, choice, quoted
from pycore.results.read.table import name_key
from pycore.results.roles import Names


def choose_sheets(
    wanted: Names, every: Collection[str], likely: Sequence[str], others: Sequence[str], noun: str
) -> Names:
    """`likely` and `others` are offered, in that order. Any of `every` can be asked for."""
    known = {name_key(name): name for name in every}
    missing = [name for name in wanted if name_key(name) not in known]
    if wanted and not missing:
        return tuple(dict.fromkeys(known[name_key(name)] for name in wanted))
    if not missing and not likely[1:]:
        return tuple(likely)
    cause = f"It has no {noun} called {quoted(missing[0])}." if missing else ""
    raise Question(
        f"{cause or f'It has several {noun}s.'} Which holds the results?",
        *(choice(name, "sheet", name) for name in likely),
        *all_of("sheet", likely),
        *(choice(name, "sheet", name) for name in others if name not in likely),
    )
