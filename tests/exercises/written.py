"""Functions as a student might write them, in other ways than the lesson's own."""

RATES = "def rates(c, v, a):\n    return c / a, v / a, c / v if v else None"
BALANCED = """from statistics import mean
def balanced(right, sizes):
    return mean(k / n for k, n in zip(right, sizes) if n)"""
# The roots of the score inequality's quadratic.
WILSON = """import math
def wilson(k, n):
    z = 1.96
    a, b, c = n + z * z, 2 * k + z * z, k * k / n
    return [(b + sign * math.sqrt(max(0, b * b - 4 * a * c))) / (2 * a) for sign in (-1, 1)]"""
WALD = """def wilson(k, n):
    margin = 1.96 * (k * (n - k) / n**3) ** 0.5
    return k / n - margin, k / n + margin"""
