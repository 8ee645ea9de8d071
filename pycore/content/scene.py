"""A scene as its step's file has it: one idea, one figure, and one thing to do."""

from typing import NamedTuple

from pycore.content.passage import Table, Text


class Choice(NamedTuple):
    text: Text
    why: Text = ""
    right: bool | Text = False
    # The figure's settings while this is the one chosen.
    show: Table = ""
    # A list: the option stands once for each `item` of it.
    each: Table = ""


class Hint(NamedTuple):
    """The first that fits a try is shown."""

    text: Text
    when: Text = ""


class Card(NamedTuple):
    """Something to put in one of the scene's bins."""

    text: Text
    bin: str
    hint: Text
    why: Text
    # A second line: what a system responded, or what stands for the card once it is in its bin.
    label: Text = ""


class Retelling(NamedTuple):
    """What takes the place of a scene's words under an instructor's own story."""

    body: Text = ""
    answer: Text = ""
    # For each of its cards.
    hint: Text = ""
    why: Text = ""


class Scene(NamedTuple):
    id: str
    title: Text
    body: Text
    figure: str
    # The figure's settings, and those that change once the scene is done.
    show: Table = ""
    then: Table = ""
    ask: Text = ""
    # With `otherwise` the answer is typed, and these are the values to recognise.
    options: tuple[Choice, ...] = ()
    otherwise: Text = ""
    fraction: bool = False
    bins: Table = ""
    cards: tuple[Card, ...] = ()
    controls: Table = ""
    goal: Text = ""
    solution: Table = ""
    hints: tuple[Hint, ...] = ()
    # The name of a function to write, or the id of the scene whose function this one draws with.
    exercise: str = ""
    continues: str = ""
    # With no button, each settled change of a control is a try.
    button: Text = ""
    # Any answer finishes the scene, and stays beside the result.
    guess: bool = False
    # Nobody could know the answer, so no guess is marked wrong.
    blind: bool = False
    # Paper, and a page with no script, show how it ends.
    demonstration: bool = False
    answer: Text = ""
    # The scene that teaches what this one asks, as STEP/ID.
    review: str = ""
    only_if: Text = ""
    retold: Retelling = Retelling()
    # For an instructor's own question: the words of its figure, and whether a typed answer is
    # any number, and not a rate.
    quote: Text = ""
    any_number: bool = False
