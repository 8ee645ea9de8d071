"""Problems about working out an interval, and about reading one."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from markupsafe import Markup

from pycore.practice.problem import Problem, choice_problem, pick, typed_problem
from pycore.stats.formatting import fixed
from pycore.stats.wilson import Z, centre_and_half_width, estimate_rate, wilson
from pycore.text.wording import points, rate

Z2 = Z * Z


def lower_bound(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    n = pick(rng, range(10, 51))
    k = n * pick(rng, range(65, 96)) // 100
    centre, margin = centre_and_half_width(k / n, n)
    interval = wilson(k, n)
    # What the printed, rounded constants give must not tip the answer to the next percent.
    by_hand = (k + round(Z2 / 2, 2)) / (n + round(Z2, 2)) - round(margin, 4)
    if abs(by_hand - interval.lower) > 1e-4 or abs(100 * by_hand % 1 - 0.5) < 0.15:
        return None
    return typed_problem(
        f"A system gets k = {k} of n = {n} cases right. Its 95% Wilson interval has the centre "
        f"(k + {Z2 / 2:.2f}) ÷ (n + {Z2:.2f}), and here a margin of {points(margin)} points. "
        "Where does the interval start? Round only at the end, to the nearest percent.",
        (interval.lower, "It starts one margin below the centre, which is not the score."),
        [
            (
                k / n - margin,
                "That takes the margin from the score. Wilson’s centre is nearer one half.",
            ),
            (centre, "That is the centre. Take the margin away from it."),
            (interval.upper, "That is where it ends. It starts at the centre minus the margin."),
            (Fraction(k, n), "That is the score itself. The interval starts well below it."),
        ],
        otherwise="Work out the centre as a percentage. Then take the margin away from it.",
        answer=f"{fixed(interval.lower, 0, 100)}%",
        working=[
            f"Centre = {k + Z2 / 2:.2f} ÷ {n + Z2:.2f}, about {fixed(centre, 1, 100)}%.",
            f"Less the margin of {points(margin)} points, that is about "
            f"{fixed(interval.lower, 0, 100)}%.",
            Markup("Without rounding: {}.").format(rate(estimate_rate(k, n))),
        ],
    )


def other_size(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    small, root = pick(rng, (100, 120, 160, 200, 300)), pick(rng, (2, 3, 4))
    times, percent, grows = root * root, pick(rng, range(55, 86, 5)), rng.random() < 0.5
    n, other = (small, small * times) if grows else (small * times, small)
    before, after = (wilson(size * percent // 100, size).width for size in (n, other))
    towards = 1 / root if grows else root
    square_root = f"Width changes with the square root of the cases, and √{times} = {root}."
    mistakes = [
        (before * towards**2, f"That changes the width {times}-fold. It changes more slowly."),
        (before, "The rate stays the same, but the number of cases sets the room for luck."),
        (before / towards, "That is the wrong way round. More cases make an interval narrower."),
    ]
    del mistakes[pick(rng, range(3))]
    if before * towards**2 > 1:
        return None
    return _numbered_choice(
        f"A score of {n * percent // 100:,} of {n:,} has a 95% interval {fixed(before, 1, 100)} "
        f"points wide. How wide would it be at the same rate on {other:,} cases?",
        [(before * towards, square_root), *mistakes],
        lambda width: f"About {fixed(width, 1, 100)} points",
        [
            f"{small * times:,} is {times} times {small}. {square_root}",
            f"So {'divide' if grows else 'multiply'} the width by {root}. "
            f"Wilson’s formula gives {points(after)} points.",
        ],
    )


def against_a_claim(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    n = pick(rng, (20, 25, 40, 50, 80, 100, 200, 400))
    k, claim = n * pick(rng, range(55, 97)) // 100, pick(rng, (60, 70, 75, 80, 90))
    interval, needed = wilson(k, n), claim / 100
    if min(abs(each - needed) for each in (interval.lower, interval.upper, k / n)) < 0.01:
        return None
    right = 0 if interval.lower > needed else 1 if interval.upper < needed else 2
    lies = (f"wholly above {claim}%", f"wholly below {claim}%", f"on both sides of {claim}%")
    whys = [
        f"The interval lies {lies[i]}."
        if i == right
        else f"That would need an interval that lies {lies[i]}. Read its ends, not the score."
        for i in range(3)
    ]
    texts = (f"It is above {claim}%.", f"It is below {claim}%.", "It could be on either side.")
    return choice_problem(
        Markup("A system scores {}. Is its true rate above {}%? Going by the interval:").format(
            rate(estimate_rate(k, n)), claim
        ),
        list(zip(texts, whys, strict=True)),
        right,
        [f"Compare {claim}% with both ends of the interval, not with the score.", whys[right]],
    )


def expected_misses(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    teams, n = pick(rng, range(400, 2001, 200)), pick(rng, (300, 400, 500, 1000))
    misses = teams // 20
    mistakes: list[tuple[float, str]] = [
        (0, "A 95% interval is no guarantee. Unlucky samples give intervals that miss."),
        (5, f"That would be right for 100 teams, but there are {teams:,}."),
        (misses // 2, "That is about how many miss on one side. As many miss on the other."),
        (2 * misses, "That takes 5% on each side. The 5% is both sides together."),
        (teams // 2, "Half the scores fall below the true rate, but most intervals reach it."),
        (teams - misses, "That is about how many catch the true rate. The rest miss it."),
    ]
    while len(mistakes) > 3:
        del mistakes[pick(rng, range(len(mistakes)))]
    return _numbered_choice(
        f"{teams:,} teams each test one system fairly, on {n:,} fresh cases of their own, and "
        "report a 95% interval. About how many of the intervals miss the true rate?",
        [(misses, "About one interval in twenty misses, with no mistake made."), *mistakes],
        lambda count: f"About {count:,}" if count else "None",
        [
            "The method misses in about 5% of samples. More cases make the intervals narrower, "
            "and do not change that.",
            f"5% of {teams:,} is {misses}.",
        ],
    )


def _numbered_choice(
    ask: str, options: list[tuple[float, str]], words: Callable[[float], str], working: list[str]
) -> Problem:
    """The first option is right. They are shown in order of size."""
    in_order = sorted(options)
    worded = [(words(value), why) for value, why in in_order]
    return choice_problem(ask, worded, in_order.index(options[0]), working)


KINDS = (other_size, against_a_claim, lower_bound, expected_misses)
