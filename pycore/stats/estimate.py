"""The one record behind every reported figure."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple, SupportsFloat


class Method(StrEnum):
    """How an interval was computed. An estimate without one has `interval=None`."""

    WILSON = "wilson"
    WILSON_CLUSTERED = "wilson_clustered"
    MOVER_WILSON = "mover_wilson"
    STUDENT_T = "student_t"
    BOOTSTRAP_BCA = "bootstrap_bca"
    ABC = "abc"
    TANGO = "tango"
    WILSON_F1 = "wilson_f1"


METHODS_FOR_SCORES = (Method.STUDENT_T, Method.BOOTSTRAP_BCA, Method.ABC)


class Diagnostic(NamedTuple):
    code: str
    message: str


class Bounds(NamedTuple):
    """Two ends with no method: a step on the way, or a shortcut shown only for comparison."""

    lower: float
    upper: float


@dataclass(frozen=True)
class Interval:
    method: Method
    level: float
    lower: float
    upper: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "method", Method(self.method))
        if not 0 < self.level < 1:
            raise ValueError(f"level must lie strictly between 0 and 1, not {self.level}")
        if not -math.inf < self.lower <= self.upper < math.inf:
            raise ValueError(f"bounds must be finite and in order, not {self.lower}, {self.upper}")

    @property
    def width(self) -> float:
        return self.upper - self.lower

    def __contains__(self, value: float) -> bool:
        return self.lower <= value <= self.upper


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A point and its interval, with enough beside them to redo both in a spreadsheet."""

    metric: str
    stratum: Mapping[str, str] = field(default_factory=dict, hash=False)
    model: str | None = None
    pack_id: str | None = None
    k: int | None
    n: int
    n_effective: float
    point: float | None
    interval: Interval | None
    parameters: Mapping[str, float] = field(default_factory=dict, hash=False)
    reference: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()

    def __post_init__(self) -> None:
        require_counts(0 if self.k is None else self.k, self.n)
        if not 0 <= self.n_effective < math.inf:
            raise ValueError(f"n_effective must be finite and at least 0, not {self.n_effective}")
        if self.point is None:
            if self.interval is not None:
                raise ValueError("an interval needs a point")
        elif self.n == 0 or not math.isfinite(self.point):
            raise ValueError("a point must be finite and rest on at least one row")
        object.__setattr__(self, "stratum", MappingProxyType(dict(self.stratum)))
        object.__setattr__(self, "parameters", MappingProxyType(dict(self.parameters)))
        object.__setattr__(self, "diagnostics", tuple(self.diagnostics))

    @property
    def differs_from_k_over_n(self) -> bool:
        """True of a rate whose items have unequal numbers of replicates."""
        return self.k is not None and self.n > 0 and self.k / self.n != self.point

    def to_dict(self) -> dict[str, object]:
        """The record as plain data, ready for `json.dumps`."""
        return vars(self) | {
            "stratum": dict(self.stratum),
            "interval": asdict(self.interval) if self.interval else None,
            "parameters": dict(self.parameters),
            "diagnostics": [note._asdict() for note in self.diagnostics],
        }


def exact_point(estimate: Estimate) -> Fraction:
    """k/n where that is the point. Otherwise its decimal form, in which 0.0145 is a true tie."""
    if estimate.k is not None and not estimate.differs_from_k_over_n:
        return Fraction(int(estimate.k), int(estimate.n))
    return Fraction(str(estimate.point))


def require_counts(k: int, n: int) -> None:
    """Refuse anything but whole numbers with 0 <= k <= n."""
    for count in (k, n):
        if isinstance(count, bool) or not hasattr(count, "__index__"):
            raise TypeError(f"a count must be a whole number, not {count!r}")
    if not 0 <= k <= n:
        raise ValueError(f"counts must satisfy 0 <= k <= n, not k={k}, n={n}")


def is_same(first: SupportsFloat, second: SupportsFloat) -> bool:
    """Equal, but for the last few bits that floating point loses."""
    return math.isclose(first, second, rel_tol=4e-15)
