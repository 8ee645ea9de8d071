"""A job as the results step's templates see it."""

from collections import Counter
from typing import NamedTuple

from pycore.activities.results.changes import TYPED, problem_with
from pycore.activities.results.jobs import Job
from pycore.activities.results.memory import Memory, Request
from pycore.figures.axis import Axis
from pycore.figures.dots import Dots, dots
from pycore.figures.matrix_table import MatrixTable, matrix_table, numbered_if_long
from pycore.forms.inputs import EXAMPLE_ORIGIN
from pycore.results.analyse.decisions import commonest_first
from pycore.results.analyse.report import (
    NO_PRECISION,
    NOT_CHECKED,
    NOT_QUANTIFIED,
    Comparison,
    Measure,
    ModelReport,
    Report,
)
from pycore.results.export import sentences
from pycore.results.export.carry import carriable, lesson_links
from pycore.results.export.figures import (
    LONGEST_NAME,
    Forest,
    Line,
    difference_axis,
    forests,
    headlines,
)
from pycore.results.export.paragraph import paragraph
from pycore.results.export.text import MOST_INVALID_LISTED
from pycore.results.infer.draft import heading, sample
from pycore.results.infer.patterns import TRIED, offers, preview
from pycore.results.messages import Choice, Question, ResultsError
from pycore.results.options import Options
from pycore.results.read.decoding import ENCODINGS
from pycore.results.read.table import Table
from pycore.results.roles import Roles
from pycore.stats.matrix import ConfusionMatrix

PREVIEW_ROWS = 5
MOST_CLASSES_DRAWN = 30
# Past these, a menu or a button says which part to draw, so that no file blocks the page.
COLUMNS_AT_ONCE = 40
LINES_OF_ALL_MEASURES = 150
FIRST_LINES = 60
# What a column's menu offers. A topic can both tell items apart and be a stratum.
ROLE_CHOICES = {"ignore": "Not used", **sentences.ROLE_NAMES, "item+by": "Item id and stratum"}
ANSWER_CHOICES = {
    "classes": "Classes: anything else is invalid",
    "open": "Open: any response is valid",
    "one-of": "Lists, of which any one is right",
    "all-of": "Lists, of which all are needed",
}


class Menu(NamedTuple):
    name: str
    label: str
    options: dict[str, str]
    chosen: str


class TableView(NamedTuple):
    how_it_was_read: list[str]
    column_menu: Menu | None
    role_menus: list[Menu]
    first_rows: list[list[str]]
    settings: list[Menu]
    # The field that stands among the settings, if any.
    field: str
    has_scores: bool
    patterns: list[Choice]
    pattern_preview: str


class FileView(NamedTuple):
    request: Request
    has_choices: bool
    error: ResultsError | None
    question: Question | None
    # The field that stands in the question, if any.
    field: str
    sentence: str
    remarks: list[str]
    dropped_totals: bool
    # Whether each is the one that was read.
    sheets: dict[str, bool]
    # For each field, its text and any problem with it.
    typed: dict[str, tuple[str, str]]
    table: TableView | None


class AnalysisView(NamedTuple):
    request: Request
    report: Report
    model: ModelReport
    # What starts the title of a figure of this model.
    whose: str
    has_replicates: bool
    is_earlier: bool
    is_other_file: bool
    is_finished: bool
    is_stopped: bool
    model_menu: Menu
    headlines: Forest | None
    comparisons: list[tuple[Comparison, sentences.ComparisonWords, Axis]]
    pair_menus: list[Menu]
    forests: dict[str, Forest]
    # Those on show, by their positions from 1.
    measures: dict[int, Measure]
    measure_menu: Menu | None
    unfolded: str
    cases: Dots | None
    matrix: MatrixTable | None
    strays: list[tuple[str, int]]
    # The rate whose counts would go into the lesson, and where to.
    carried: Measure | None
    carried_menu: Menu
    links: dict[str, str]
    carried_to: list[str]
    # For a report. There is none until every interval is in.
    paragraph: str
    no_precision: str = NO_PRECISION
    most_invalid: int = MOST_INVALID_LISTED
    not_quantified: str = NOT_QUANTIFIED
    not_checked: str = NOT_CHECKED

    def lines_of(self, key: str, forest: Forest) -> list[Line]:
        """A figure's last line can be its total, so that stays."""
        lines = forest.lines
        if key == self.unfolded or len(lines) <= 2 * FIRST_LINES:
            return lines
        return lines[:FIRST_LINES] + [each for each in lines[-1:] if each.style == "ruled"]


def file_view(request: Request, job: Job, memory: Memory) -> FileView:
    table, draft, options = job.groups.table if job.groups else None, job.draft, request.options
    question, field = job.error if isinstance(job.error, Question) else None, ""
    if question:
        asked = {option for each in question.choices for option, _ in each.settings}
        field = "extract" if question.takes_pattern else "cutoff" if "cutoff" in asked else ""
    texts = {name: memory.typed.get(name, getattr(options, name)) for name in TYPED}
    notes = draft.notes + job.report.notes if draft and job.report else []
    sheets = table.sheets if table else job.error.sheets if job.error else ()
    return FileView(
        request,
        has_choices=options._replace(seed=0, resamples=None) != Options(seed=0),
        error=None if question else job.error,
        question=question,
        field=field,
        sentence=sentences.what_was_read(draft, job.report) if draft and job.report else "",
        remarks=[*notes, *(table.notes if table else ())],
        dropped_totals=bool(draft and draft.dropped_totals),
        sheets={n: bool(table and n in table.sheet) for n in sheets if sheets[1:] or not table},
        typed={name: (text, problem_with(name, text)) for name, text in texts.items()},
        table=table and _table_view(table, job, options, notes, field, memory.first_column),
    )


def _table_view(
    table: Table, job: Job, options: Options, notes: list[str], asked_for: str, first: int
) -> TableView:
    roles = job.draft.file_roles if job.draft else options.roles
    columns, settings = list(table.columns.values()), _reading_menus(table)
    marking = next(iter(job.plan.markings.values()), None) if job.plan else None
    is_marked, patterns, tried = bool(roles.decision and roles.reference), [], ""
    kind = options.answers or (marking and ("classes" if marking.classes else "open"))
    if is_marked and kind and not options.cutoff:
        settings.append(Menu("answers", "The right answers are", ANSWER_CHOICES, kind))
    if marking and options.extract:
        responses = Counter(dict(Counter(sample(marking.responses)).most_common(TRIED)))
        patterns = [each for each, _ in offers(marking.classes, responses)]
        if not any(("extract", options.extract) in each.settings for each in patterns):
            tried = preview(options.extract, marking.classes, responses)[0]
    field = "cutoff" if options.cutoff else "" if asked_for else "extract"
    starts = range(0, len(columns), COLUMNS_AT_ONCE)
    first = first if first in starts else 0
    spans = {str(i): f"{i + 1} to {min(i + COLUMNS_AT_ONCE, len(columns))}" for i in starts}
    columns = columns[first : first + COLUMNS_AT_ONCE]
    return TableView(
        sentences.how_it_was_read(table) + notes,
        Menu("first-column", "Columns", spans, str(first)) if starts[1:] else None,
        [
            Menu(f"role{index}", heading(column.name), ROLE_CHOICES, _role_of(roles, column.name))
            for index, column in enumerate(columns, first)
        ],
        [[each.text(row)[:60] for each in columns] for row in range(table.rows)[:PREVIEW_ROWS]],
        settings,
        field if is_marked and field != asked_for else "",
        bool(roles.score),
        patterns,
        tried,
    )


def _reading_menus(table: Table) -> list[Menu]:
    menus, used = [], table.encoding.split()
    if table.has_header is not None:
        holds = {"yes": "Names", "no": "Results"}
        menus.append(
            Menu("header", "The first row holds", holds, "yes" if table.has_header else "no")
        )
    # Two spellings of UTF-8 are one choice.
    if names := {ENCODINGS[name]: name for name in table.encodings}:
        chosen = names.get(ENCODINGS.get(used[0], ""), "") if len(used) == 1 else ""
        labels = ({} if chosen else {"": "Each file’s own"}) | {v: k for k, v in names.items()}
        menus.append(Menu("encoding", "Text encoding", labels, chosen))
    return menus


def analysis_view(
    request: Request, report: Report, is_finished: bool, memory: Memory, pages: dict[str, str]
) -> AnalysisView:
    """`pages` has the label of each step that the lesson has."""
    model = report.models[min(memory.model, len(report.models) - 1)]
    found, rates = model.decisions, carriable(model)
    matrix = found.by_class.matrix if found and found.by_class else None
    carried = rates[min(memory.carried, len(rates) - 1)] if rates else None
    source = EXAMPLE_ORIGIN if request.is_example else request.name
    links = lesson_links(model, carried, source) if carried else {}
    metrics = [
        each.overall.metric.replace("primary_accuracy", "Primary accuracy") for each in rates
    ]
    names = [each.name for each in report.models]
    measures, measure_menu = dict(enumerate(model.measures, 1)), None
    sizes = [4 + sum(len(split.cells) for split in each.splits) for each in model.measures]
    if sizes[1:] and sum(sizes) > LINES_OF_ALL_MEASURES:
        titles = [each.overall.metric for each in model.measures]
        measure_menu = _by_position("measure", "Show", titles, memory.measure)
        measures = {(position := int(measure_menu.chosen) + 1): measures[position]}
    return AnalysisView(
        request,
        report,
        model,
        whose=f"{sentences.shortened(model.name, 60)}: " if model.model or model.pack_id else "",
        has_replicates=model.items != model.rows,
        is_earlier=request != memory.wanted,
        is_other_file=bool(memory.wanted and memory.wanted.files != request.files),
        is_finished=is_finished,
        is_stopped=memory.stopped and not is_finished,
        model_menu=_by_position("model", "Show in full", names, memory.model),
        headlines=headlines(report.models),
        comparisons=[
            (each, sentences.comparison_words(each), difference_axis(each))
            for each in report.comparisons
        ],
        pair_menus=_pair_menus(request, report, memory.pair),
        forests=forests(model, measures),
        measures=measures,
        measure_menu=measure_menu,
        unfolded=memory.unfolded,
        cases=found and dots(found.counts, "assigned"),
        matrix=_table_of(matrix) if matrix else None,
        strays=_strays(model, request.options.labels),
        carried=carried,
        carried_menu=_by_position("carried", "Counts for the lesson", metrics, memory.carried),
        links={name: query for name, query in links.items() if name in pages},
        carried_to=[pages[name] for name in links if name in pages],
        paragraph=paragraph(report, model, request.is_example) if is_finished else "",
    )


def _by_position(name: str, label: str, texts: list[str], chosen: int) -> Menu:
    options = {str(index): text for index, text in enumerate(texts)}
    return Menu(name, label, options, str(min(chosen, len(texts) - 1)))


def _pair_menus(request: Request, report: Report, pair: dict[str, str]) -> list[Menu]:
    has_choice = report.models[2:] and len({each.model for each in report.models}) > 1
    if not has_choice or (report.comparisons and not request.options.compare):
        return []
    options = {"": "Choose a model"} | {each.name: each.name for each in report.models}
    return [
        Menu(name, label, options, pair[name] if pair.get(name) in options else "")
        for name, label in (("first", "Compare"), ("second", "with"))
    ]


def _table_of(matrix: ConfusionMatrix) -> MatrixTable | None:
    if not 0 < len(matrix.classes) <= MOST_CLASSES_DRAWN:
        return None
    names = [sentences.shortened(name, LONGEST_NAME) for name in matrix.classes]
    return numbered_if_long(matrix_table(tuple(names), matrix.rows))


def _role_of(roles: Roles, name: str) -> str:
    found = [role for role, names in roles._asdict().items() if name in names] or ["ignore"]
    return "+".join(found) if "+".join(found) in ROLE_CHOICES else found[0]


def _strays(model: ModelReport, legal: tuple[str, ...]) -> list[tuple[str, int]]:
    """The responses that are no class. Marking one legal leaves it in its place."""
    if model.decisions is None or model.decisions.by_class is None:
        return model.decisions.invalid if model.decisions else []
    matrix = model.decisions.by_class.matrix
    totals = dict(zip(matrix.classes, map(sum, zip(*matrix.rows, strict=True)), strict=False))
    marked = [(label, totals.get(label, 0)) for label in legal]
    return sorted(model.decisions.invalid + marked, key=commonest_first)
