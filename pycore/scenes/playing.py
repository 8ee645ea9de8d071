"""How what a student does in a scene changes their answer to it."""

from typing import Literal
from urllib.parse import parse_qsl, urlencode

from pycore.content.lesson import Question
from pycore.content.marking import Answer, chosen, handed_in
from pycore.forms.inputs import Texts
from pycore.scenes.coding import PASSED, coded
from pycore.scenes.controls import Control, moved
from pycore.scenes.script import Script
from pycore.text.numbers import InputError

FRACTION = {"top": Control("number", "Top"), "bottom": Control("number", "Bottom", least=1)}
Outcome = Literal["", "missed", "right", "retried", "shown"]


def played(script: Script, answer: Answer, kind: str, name: str, value: str) -> Answer:
    control = script.controls.get(name)
    if name == "again":
        return Answer(answer.stamp, right_first_time=answer.right_first_time, first=answer.first)
    if control and kind != "enter":
        is_free = not is_fixed(script, answer, control)
        return _controlled(script, answer, kind, name, value) if is_free else answer
    if name == "show":
        return answer if answer.solved else shown(script, answer)
    if script.scene.exercise:
        return coded(answer, kind, name, value)
    if script.question and not control:
        return _answered(script, script.question, answer, kind, name, value)
    if name == "card" and kind == "press":
        return _sorted(script, answer, value)
    is_try = kind in ("press", "enter") and script.has_action and not script.question
    return _tried(script, answer) if is_try else answer


def played_again(script: Script, answer: Answer, given: str) -> Answer:
    """A try as `Answer.marked` keeps it. Code is not run, so only its ending is taken over."""
    scene, question = script.scene, script.question
    if scene.exercise:
        return answer.marked(given == PASSED, given)
    if scene.cards:
        at_card = answer._replace(inputs={"card": given.partition(" ")[0]}, typed="")
        tried = _sorted(script, at_card, given)
        return tried if (tried.solved or tried.misses) else answer
    if question and not question.otherwise:
        return _picked(script, question, answer, given)
    if question:
        parts = dict(zip(FRACTION, given.split("/"), strict=False)) if scene.fraction else {}
        return handed_in(question, answer._replace(typed=given, inputs=parts, tried=parts))
    return _tried(script, answer._replace(inputs=dict(parse_qsl(given, keep_blank_values=True))))


def shown(script: Script, answer: Answer) -> Answer:
    """The worked answer. Cards are shown one at a time."""
    scene, question = script.scene, script.question
    answer = answer._replace(working_shown=True, right_first_time=bool(answer.right_first_time))
    if scene.cards:
        index = script.sorted_count(answer)
        return _sorted(script, answer, f"{index} {scene.cards[index].bin}")._replace(handed_in=None)
    if question and not scene.guess:
        right = question.right
        typed = str(right.text if question.otherwise else question.options.index(right))
        parts = dict(zip(FRACTION, typed.split("/"), strict=True)) if scene.fraction else {}
        answer = answer._replace(typed=typed, handed_in=typed, inputs=answer.inputs | parts)
    return _finished(script, answer)


def _finished(script: Script, answer: Answer) -> Answer:
    inputs = answer.inputs
    for name, wanted in script.prose.table(script.scene.solution).items():
        for each in wanted if isinstance(wanted, tuple) else [wanted]:
            inputs = moved(name, script.controls[name], inputs, script.controls[name].text(each))
    return answer._replace(inputs=inputs, tried=inputs, solved=True)


def solved(script: Script) -> Answer:
    answer = Answer(script.stamp)
    while script.has_action and not answer.solved:
        answer = shown(script, answer)
    return answer


def is_fixed(script: Script, answer: Answer, control: Control) -> bool:
    """What was handed in stays as it was, since the answer speaks of it."""
    if control.after:
        return not answer.solved
    return answer.solved and bool(script.scene.button or control.kind == "cell")


def problems(script: Script, texts: Texts) -> Texts:
    """Why each field that must be filled in cannot be read."""
    found, controls = {}, FRACTION if script.scene.fraction else script.controls
    for name, control in controls.items():
        try:
            if control.only_if and not control.after:
                control.read(texts.get(name, control.text(control.start)))
        except InputError as error:
            found[name] = str(error)
    if script.scene.fraction and not found:
        top, bottom = (control.read(texts[name]) for name, control in FRACTION.items())
        if top > bottom:
            return {"top": "The first number is the part, so it cannot be more than the whole."}
    return found


def outcome(script: Script, answer: Answer) -> Outcome:
    if not answer.solved:
        return "missed" if answer.right_first_time is False else ""
    if script.scene.guess or script.scene.demonstration or answer.right_first_time:
        return "right"
    return "shown" if answer.working_shown else "retried"


def _controlled(script: Script, answer: Answer, kind: str, name: str, value: str) -> Answer:
    scene, control = script.scene, script.controls[name]
    if kind == "press" and control.kind == "counter":
        value = str(min(control.most, script.values(answer)[name] + 1))
    if kind not in ("commit", "pause"):
        answer = answer._replace(inputs=moved(name, control, answer.inputs, value))
    if not scene.goal or scene.button or kind not in ("commit", "press"):
        return answer
    tried = _tried(script, answer)
    # One more draw is no mistake.
    return answer._replace(tried=answer.inputs) if kind == "press" and not tried.solved else tried


def _tried(script: Script, answer: Answer) -> Answer:
    if answer.solved or answer.tried == answer.inputs != {}:
        return answer
    answer, goal = answer._replace(tried=answer.inputs), script.scene.goal
    if problems(script, answer.inputs):
        return answer
    is_met = not goal or script.prose.holds(goal, script.names(answer))
    return answer.marked(is_met, urlencode(answer.inputs, errors="replace"))


def _answered(
    script: Script, question: Question, answer: Answer, kind: str, name: str, value: str
) -> Answer:
    if not question.otherwise:
        return _picked(script, question, answer, value) if kind == "press" else answer
    if answer.solved:
        return answer
    if kind in ("edit", "paste"):
        inputs = answer.inputs | {name: value} if name in FRACTION else answer.inputs
        fraction = "/".join(inputs.get(part, "") for part in FRACTION)
        return answer._replace(inputs=inputs, typed=fraction if name in FRACTION else value)
    if kind not in ("press", "enter") or answer.handed_in == answer.typed:
        return answer
    answer = answer._replace(tried=answer.inputs)
    is_unreadable = script.scene.fraction and problems(script, answer.inputs)
    return answer if is_unreadable else handed_in(question, answer)


def _picked(script: Script, question: Question, answer: Answer, index: str) -> Answer:
    option = chosen(question, Answer(typed=index))
    # Where several are right, the others stay open.
    is_closed = answer.solved and (script.scene.guess or not (option and option.right))
    if not option or is_closed or answer.typed == index:
        return answer
    answer = handed_in(question, answer._replace(typed=index))
    return _finished(script, answer) if answer.solved or script.scene.guess else answer


def _sorted(script: Script, answer: Answer, pick: str) -> Answer:
    """A pick names its card, so that a second press cannot fall on the next one."""
    index, cards = script.sorted_count(answer), script.scene.cards
    number, _, bin_ = pick.partition(" ")
    if number != str(index) or index == len(cards) or pick == answer.typed:
        return answer
    answer = answer._replace(typed=pick, handed_in=pick)
    if bin_ != cards[index].bin:
        return answer.marked(False, pick)
    answer = answer._replace(inputs={"card": str(index + 1)}, misses=0)
    return answer.marked(True, pick) if index + 1 == len(cards) else answer
