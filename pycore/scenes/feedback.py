"""What a scene says about the student's last try."""

from typing import Literal, NamedTuple

from pycore.content.lesson import Question
from pycore.content.marking import Answer, Verdict, verdict
from pycore.scenes.playing import problems
from pycore.scenes.script import Script

MISSES_BEFORE_THE_ANSWER = 2


class Feedback(NamedTuple):
    tone: Literal["", "right", "mistaken", "hint"] = ""
    text: str = ""


def feedback(script: Script, answer: Answer) -> Feedback:
    if script.scene.cards:
        return _on_card(script, answer)
    if script.scene.exercise:
        return _on_run(script, answer)
    if script.question:
        return _on_question(script, script.question, answer)
    return _on_controls(script, answer)


def is_concluded(script: Script, answer: Answer) -> bool:
    """The answer speaks of a goal that is met, so it goes while the controls are moved off it."""
    goal, run = script.scene.goal, answer.run
    if script.scene.exercise:
        return bool(run and run.ending == "passed" and run.code == script.code(answer))
    return answer.solved and (not goal or script.prose.holds(goal, script.names(answer)))


def offers_the_answer(script: Script, answer: Answer) -> bool:
    return not answer.solved and answer.misses >= MISSES_BEFORE_THE_ANSWER


def _on_card(script: Script, answer: Answer) -> Feedback:
    index, cards = script.sorted_count(answer), script.scene.cards
    if answer.solved or not answer.typed:
        return Feedback()
    if answer.misses:
        return Feedback("mistaken", script.prose.text(cards[index].hint))
    return Feedback("right" if answer.handed_in else "", script.prose.text(cards[index - 1].why))


def _on_run(script: Script, answer: Answer) -> Feedback:
    """A failure stays on show while it is being mended."""
    if not (run := answer.run):
        return Feedback()
    if run.code != script.code(answer):
        return Feedback("", "" if run.ending == "passed" else f"Before your change: {run.words}")
    if run.ending == "passed":
        return Feedback("right", run.words)
    return Feedback("mistaken" if run.ending == "failed" else "hint", run.words)


def _on_question(script: Script, question: Question, answer: Answer) -> Feedback:
    found = verdict(question, answer)
    is_right = isinstance(found, Verdict) and found.right
    if answer.solved and not is_right and not (script.scene.guess and found):
        return Feedback("", "" if script.scene.blind else question.right.why)
    if not isinstance(found, Verdict):
        return Feedback()
    is_unmarked = answer.working_shown or script.scene.blind
    return Feedback("" if is_unmarked else "right" if is_right else "mistaken", found.why)


def _on_controls(script: Script, answer: Answer) -> Feedback:
    scene, names = script.scene, script.names(answer)
    if answer.solved and not is_concluded(script, answer):
        return Feedback()
    if answer.solved and not scene.guess:
        return Feedback("" if answer.working_shown or scene.demonstration else "right")
    # A hint is about the numbers that were tried, so it goes when they change.
    is_current = answer.solved or answer.tried == answer.inputs
    if not is_current or (answer.working_shown and not answer.tried):
        return Feedback()
    for text, when in () if problems(script, answer.inputs) else scene.hints:
        if not when or script.prose.holds(when, names):
            return Feedback("" if scene.guess else "hint", script.prose.render(text, names))
    return Feedback()
