"""The entry of the worker that runs a student's code. The lesson's own worker never imports it."""

import json
import re
from collections.abc import Callable
from reprlib import repr as short_repr
from typing import Any

from pycore.exercises.catalogue import EXERCISES
from pycore.exercises.checking import (
    FILL_THE_BLANKS,
    Function,
    Outcome,
    advice,
    inputs,
    is_right,
    parts_of,
    smallest_failure,
)
from pycore.exercises.exercise import Exercise, in_digits
from pycore.exercises.run import FIGURE_CASES, UNITS, Run
from pycore.exercises.surroundings import MODULES, NotHereError, Printer, fresh_globals

FILE = "your code"
LONGEST_CODE = 10_000
LONGEST_MESSAGE = 140
KEEPS_VALUES = "It keeps values from one call to the next. Start any list or total inside it."
# What Python says, and the commonest cause of it here.
HINTS = {
    r"'ellipsis'|not ellipsis": FILL_THE_BLANKS,
    r"for \^": "For a power, write ** and not ^.",
    r"'(float|int)' object is not callable": (
        "A number has a bracket after it. Is a * missing, or is a variable called sum or len?"
    ),
    r"invalid character": "Use plain * / - and ** in code.",
    r"maximum recursion": "Your function keeps calling itself.",
}


def answer(request: str) -> str:
    """Both sides are JSON."""
    asked = json.loads(request)
    return json.dumps(run(EXERCISES[asked["exercise"]], asked["code"])._asdict())


def run(exercise: Exercise, code: str) -> Run:
    if len(code) > LONGEST_CODE:
        return Run(code, "failed", f"Your code is over the limit of {LONGEST_CODE:,} characters.")
    # First aloud, so that the page has heard its prints even if it never ends.
    _loaded(exercise, code, Printer(echoes=True))[0](exercise.chosen[0])
    printer = Printer()
    function, error = _loaded(exercise, code, printer)
    if error:
        return _with_error(Run(code, "failed", printed=printer.shown), exercise, error)

    # Of the hundreds of calls, only the one on show is heard.
    printer.is_on, tried = False, inputs(exercise, ascii(code))
    failing = smallest_failure(exercise, function, tried)
    found = Run(code, "passed", f"It agrees with ours on all {len(tried)} inputs.")
    if failing:
        found = Run(code, "failed", advice(exercise, function, failing))
        if is_right(exercise, failing, _loaded(exercise, code, Printer())[0](failing)):
            found = found._replace(advice=KEEPS_VALUES)
    # While it is only the start, an odd input would distract.
    sizes = failing if failing and found.advice != FILL_THE_BLANKS else exercise.chosen[0]
    if exercise.draws:
        found = found._replace(**_intervals(function))
    printer.is_on = True
    returned, error = function(sizes)
    parts = parts_of(returned, len(exercise.parts))
    found = found._replace(
        call=exercise.call(sizes),
        returned="an error" if error else in_digits(parts) if parts else _shown(returned),
        expected=in_digits(exercise.expected(sizes)),
        printed=printer.shown,
    )
    return _with_error(found._replace(ending="failed"), exercise, error) if error else found


def _loaded(
    exercise: Exercise, code: str, printer: Printer
) -> tuple[Function, BaseException | None]:
    """The student's function from a fresh run of their code, and any error in getting it."""
    names = fresh_globals(printer)
    error = _attempt(lambda: exec(compile(code, FILE, "exec", dont_inherit=True), names)).error
    own: Any = names.get(exercise.name)
    if not (error or callable(own)):
        error = NotHereError(f"Your code needs a function called {exercise.name}.")
    return lambda sizes: _attempt(lambda: own(*exercise.arguments(sizes))), error


def _attempt(act: Callable[[], object]) -> Outcome:
    try:
        return Outcome(act())
    except BaseException as error:  # noqa: BLE001  A student's code can raise anything at all.
        return Outcome(error=error)


def _shown(returned: object) -> str:
    return short_repr(returned).replace("Ellipsis", "...")[:LONGEST_MESSAGE]


def _intervals(function: Function) -> dict[str, Any]:
    """Right or wrong, so long as every one can be drawn."""
    lowers, uppers = [], []
    for k in range(FIGURE_CASES + 1):
        lower, upper = parts_of(function((k, FIGURE_CASES - k)).returned, 2) or (None, None)
        if lower is None or upper is None or not -1000 <= lower <= upper <= 1000:
            return {}
        lowers.append(round(lower * UNITS))
        uppers.append(round(upper * UNITS))
    return {"lowers": tuple(lowers), "uppers": tuple(uppers)}


def _with_error(found: Run, exercise: Exercise, error: BaseException) -> Run:
    line, trace, message = 0, error.__traceback__, str(_attempt(error.__str__).returned or "")
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == FILE else line
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename == FILE:
        line, message = error.lineno or 0, error.msg
    message = message.replace(" (unknown location)", "").split(" (/")[0][:LONGEST_MESSAGE]
    hint = next((hint for said, hint in HINTS.items() if re.search(said, message)), "")
    words = hint or f"{type(error).__name__}{': ' * bool(message)}{message}"
    words += "." * (not words.endswith((".", "?")))
    if isinstance(error, NotHereError):
        words = message
    elif isinstance(error, ZeroDivisionError) and found.call:
        words = exercise.on_dividing_by_zero
    elif isinstance(error, NameError) and error.name in MODULES:
        words = f"First write: import {error.name}"
    elif isinstance(error, NameError) and hasattr(MODULES["math"], error.name or "_"):
        words += f" If you mean the one in math, first write: from math import {error.name}"
    return found._replace(advice=f"Line {line}: {words}" if line else words, line=line)
