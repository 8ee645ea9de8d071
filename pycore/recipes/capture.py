"""The exact capture rate of Wilson's interval."""

from collections.abc import Sequence
from fractions import Fraction

from pycore.recipes.recipe import Recipe
from pycore.stats.wilson import z_for

REMARK = "# Wilson's interval contains the truth just when the score is among its usual ones."


def capture_rates(sizes: Sequence[int], scored: Fraction, truth: Fraction, level: float) -> Recipe:
    """In a fair test, the rate that is scored is the true one."""
    listed, z = ", ".join(map(str, sizes)), f"{z_for(level):.10g}"
    p, rate = (f"{float(each):.12g}" for each in (scored, truth))
    shares = [f"={each.numerator}/{each.denominator}" for each in (scored, truth, Fraction(z))]

    def cells(row: int, n: int) -> list[object]:
        def up_to(column: str) -> str:
            return f"IF({column}{row}<0,0,BINOMDIST(MIN({column}{row},C{row}),C{row},D{row},1))"

        middle, reach = f"C{row}*E{row}", f"F{row}*(C{row}*E{row}*(1-E{row}))^(1/2)"
        ends = f"=-INT({reach}-{middle})-1", f"=INT({middle}+{reach})"
        return [f"{n} cases", f"=100*({up_to('H')}-{up_to('G')})", n, *shares, *ends]

    return Recipe(
        f"""\
from math import ceil, floor, sqrt
from scipy.stats import binom

{REMARK}
scored, truth, z = {p}, {rate}, {z}
for n in [{listed}]:
    reach = z * sqrt(n * truth * (1 - truth))
    below, top = binom.cdf([ceil(n * truth - reach) - 1, floor(n * truth + reach)], n, scored)
    print(f"{{n}} cases: {{top - below:.2%}}")
""",
        f"""\
{REMARK}
scored <- {p}; truth <- {rate}; z <- {z}
for (n in c({listed})) {{
  reach <- z * sqrt(n * truth * (1 - truth))
  ends <- pbinom(c(ceiling(n * truth - reach) - 1, floor(n * truth + reach)), n, scored)
  cat(sprintf("%.0f cases: %.2f%%\\n", n, 100 * diff(ends)))
}}
""",
        [
            ("Test", "Capture rate, %", "n", "Rate scored", "True rate", "z", "Over", "Up to"),
            *(cells(row, n) for row, n in enumerate(sizes, 2)),
        ],
    )
