"""Problems about two systems on the same cases."""

from fractions import Fraction
from random import Random

from pycore.practice.problem import Problem, choice_problem, pick, typed_problem
from pycore.stats.paired import Lead, Pairs, lead_of
from pycore.text.differences import difference_digits
from pycore.text.wording import exact_percent, minus


def disagreements(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    pairs = _pairs(rng)
    both, only_a, only_b, neither = pairs
    n, differing = pairs.n, only_a + only_b
    return typed_problem(
        f"Of {n} cases, A gets {pairs.first} right and B gets {pairs.second}. They both get the "
        f"same {both} right. What share of the cases does just one of them get right?",
        (Fraction(differing, n), "These are the only cases that say which is better."),
        [
            (
                Fraction(abs(only_a - only_b), n),
                "That is the gap between the scores. Add each system’s lone wins instead.",
            ),
            (
                Fraction(differing + neither, n),
                "That includes the cases that both get wrong. On those, they agree.",
            ),
            (Fraction(only_a, n), "That is only A’s lone wins. Add B’s."),
            (Fraction(only_b, n), "That is only B’s lone wins. Add A’s."),
        ],
        otherwise="Take the shared cases from each score, and add what is left of the two.",
        answer=exact_percent(Fraction(differing, n)),
        working=[
            f"Only A: {pairs.first} − {both} = {only_a}.",
            f"Only B: {pairs.second} − {both} = {only_b}.",
            f"Together that is {differing} of the {n} cases.",
        ],
    )


def verdict(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    found = (pairs := _pairs(rng)).difference()
    lower, point, upper = map(minus, difference_digits(found))
    if lead_of(found) == Lead.THIN or found.point == 0:
        return None
    right = 2 if lead_of(found) == Lead.UNSETTLED else 0 if found.point > 0 else 1
    lies = ("wholly above 0", "wholly below 0", "on both sides of 0")
    texts = ("A is higher.", "B is higher.", "These cases cannot tell which is higher.")
    whys = [
        f"The interval lies {each}." if index == right else f"That needs an interval {each}."
        for index, each in enumerate(lies)
    ]
    same = ("They are equally good.", "No interval can show that. It always allows some gap.")
    return choice_problem(
        f"A and B take the same {pairs.n} cases. A’s score minus B’s is {point} points, with a "
        f"95% interval of {lower} to {upper}. What does that suggest of their true rates?",
        [*zip(texts, whys, strict=True), same],
        right,
        ["Compare 0 with both ends of the interval.", whys[right]],
    )


def stronger_evidence(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    n, gap = pick(rng, (200, 300, 400, 500)), pick(rng, range(8, 17))
    losses = [pick(rng, range(4)), pick(rng, range(15, 40))]
    right = pick(rng, (0, 1))
    losses = losses[::-1] if right else losses
    spans = [difference_digits(Pairs(n - gap - 2 * c, gap + c, c, 0).difference()) for c in losses]
    said = [f"{gap + c} cases that only A gets right, and {c} that only B does" for c in losses]
    wins = "The same lead from fewer disagreements is harder to get by luck."
    loses = "With more disagreements, the same lead is easier to get by luck."
    return choice_problem(
        f"In two tests of {n} cases, A beats B by {gap}. The first test has {said[0]}. The second "
        f"has {said[1]}. Which is stronger evidence that A is better?",
        [
            ("The first", loses if right else wins),
            ("The second", wins if right else loses),
            ("Neither", "The lead is the same, but its interval depends on the disagreements."),
        ],
        right,
        [
            wins,
            *(
                minus(f"The {which} test’s 95% interval is {lower} to {upper} points.")
                for which, (lower, _, upper) in zip(("first", "second"), spans, strict=True)
            ),
        ],
    )


def _pairs(rng: Random) -> Pairs:
    n = pick(rng, (50, 100, 200))
    only_a, only_b, neither = (pick(rng, range(1, n // 5)) for _ in range(3))
    return Pairs(n - only_a - only_b - neither, only_a, only_b, neither)


KINDS = (verdict, disagreements, stronger_evidence)
