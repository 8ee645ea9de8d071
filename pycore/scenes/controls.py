"""What a scene can give the student to move, and the values that its passages get from that."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.forms.inputs import Texts, Values
from pycore.text.numbers import MAX_COUNT, InputError, read_count
from pycore.text.wording import percent, plain

# A slider's furthest positions so far are kept under its name and these.
REACHED = {"_lowest": min, "_highest": max}


class Control(NamedTuple):
    # A mark slides along the figure's axis, and a cell is picked on the figure.
    kind: Literal["slider", "mark", "switch", "menu", "cell", "number", "counter"]
    label: str
    start: Any = None
    stops: Sequence[float] = ()
    # Words for a slider's two ends, shown in place of its label.
    ends: tuple[str, str] | None = None
    axis: Axis = WHOLE_RANGE
    options: dict[str, str] = {}
    least: int = 0
    most: int = MAX_COUNT
    # It appears once the scene is done, to go back and forth over what happened.
    after: bool = False
    only_if: bool = True

    @property
    def slides(self) -> bool:
        return self.kind in ("slider", "mark")

    @property
    def positions(self) -> Sequence[float]:
        return self.axis.stops if self.kind == "mark" else self.stops

    def text(self, value: Any) -> str:
        """As it is stored: for a slider, the position nearest to the value."""
        if not self.slides:
            return "" if value is None else str(value)
        stops, value = self.positions, value or 0
        above = min(bisect_left(stops, value), len(stops) - 1)
        return str(min(above, max(0, above - 1), key=lambda each: abs(stops[each] - value)))

    def read(self, text: str) -> Any:
        if self.slides:
            return self.positions[read_count(text, most=len(self.positions) - 1)]
        if not self.options:
            return read_count(text, self.least, self.most)
        if text not in self.options:
            raise InputError("Pick one of these.")
        return text

    def value(self, text: str | None) -> Any:
        """Its start, until it holds something that can be read."""
        try:
            return self.read(self.text(self.start) if text is None else text)
        except InputError:
            return self.start

    def spoken(self, value: float) -> str:
        return f"{percent(value)}%" if self.kind == "mark" else plain(value)


def values_of(controls: dict[str, Control], texts: Texts) -> Values:
    values = {}
    for name, control in controls.items():
        values[name] = control.value(texts.get(name))
        for suffix in REACHED if control.slides else ():
            values[name + suffix] = control.value(texts.get(name + suffix, texts.get(name)))
    return values


def moved(name: str, control: Control, texts: Texts, text: str) -> Texts:
    if not control.slides:
        return texts | {name: text}
    value, before = control.value(text), values_of({name: control}, texts)
    reached = {name + key: furthest(value, before[name + key]) for key, furthest in REACHED.items()}
    return texts | {key: control.text(each) for key, each in (reached | {name: value}).items()}
