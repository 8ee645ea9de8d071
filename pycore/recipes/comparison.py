"""Two systems on the same cases: each one's interval, Tango's, and McNemar's test."""

from pycore.recipes.rates import Row, rates
from pycore.recipes.recipe import Recipe
from pycore.stats.paired import Pairs

REMARK = "# Tango's interval, found by halving. b and c are the cases that only A, or only B, gets."
HALVINGS = 36


def comparison(pairs: Pairs) -> Recipe:
    _, b, c, _ = pairs
    n, first = pairs.n, 9
    last = first + HALVINGS

    def halving(row: int, columns: str, won: str, lost: str) -> list[str]:
        step, gap, slope, _ = (f"{column}{row}" for column in columns)
        before = f"{columns[3]}{row - 1}"
        share = f"(MAX(0,{slope}^2+8*$F$2*{lost}*{gap}*(1-{gap}))^(1/2)-{slope})/(2*$F$2)"
        fits = f"({won}-{lost}-$F$2*{gap})^2<=$G$2^2*$F$2*({share}+{gap}*(1-{gap}))"
        return [
            f"={columns[0]}{row - 1}/2",
            f"={before}+{step}",
            f"=(2*$F$2-{won}+{lost})*{gap}-{won}-{lost}",
            f"=IF({fits},{gap},{before})",
        ]

    return rates([Row("A", pairs.first, n), Row("B", pairs.second, n)]).then(
        f"""
{REMARK}
from math import sqrt
from statsmodels.stats.contingency_tables import mcnemar

def tango_upper(b, c, n, z=1.96):
    inside, outside = (b - c) / n, 1
    for _ in range(50):
        d = (inside + outside) / 2
        slope = (2 * n - b + c) * d - b - c
        q = (sqrt(max(0, slope**2 + 8 * n * c * d * (1 - d))) - slope) / (4 * n)
        if (b - c - n * d) ** 2 <= z**2 * n * (2 * q + d * (1 - d)):
            inside = d
        else:
            outside = d
    return inside

b, c, n = {b}, {c}, {n}
show("A minus B", (b - c) / n, -tango_upper(c, b, n), tango_upper(b, c, n))
p = mcnemar([[0, b], [c, 0]], exact=False, correction=False).pvalue if b + c else 1
print(f"McNemar's p: {{p:.4f}}")
""",
        f"""
{REMARK}
tango_upper <- function(b, c, n, z = 1.96) {{
  inside <- (b - c) / n; outside <- 1
  for (i in 1:50) {{
    d <- (inside + outside) / 2
    slope <- (2 * n - b + c) * d - b - c
    q <- (sqrt(max(0, slope^2 + 8 * n * c * d * (1 - d))) - slope) / (4 * n)
    if ((b - c - n * d)^2 <= z^2 * n * (2 * q + d * (1 - d))) inside <- d else outside <- d
  }}
  inside
}}
b <- {b}; c <- {c}; n <- {n}
show("A minus B", c((b - c) / n, -tango_upper(c, b, n), tango_upper(b, c, n)))
p <- if (b + c) mcnemar.test(matrix(c(0, c, b, 0), 2), correct = FALSE)$p.value else 1
cat(sprintf("McNemar's p: %.4f\\n", p))
""",
        ("A minus B", "=100*(B6-B7)/F2", f"=-100*H{last}", f"=100*D{last}"),
        ("McNemar's p", "=IF(B6+B7=0,1,CHIDIST((B6-B7)^2/(B6+B7),1))"),
        ("Working: only A right", b),
        ("Working: only B right", c),
        ("Working: Tango's upper bound, and then its lower, found by halving",),
        (f"=1-D{first}", "", "", "=(B6-B7)/F2", f"=1-H{first}", "", "", "=(B7-B6)/F2"),
        *(
            halving(row, "ABCD", "$B$6", "$B$7") + halving(row, "EFGH", "$B$7", "$B$6")
            for row in range(first + 1, last + 1)
        ),
    )
