"""Work a step's every control and passage once.

The generator does this to find a lesson's mistakes, and to learn which modules the browser needs.
"""

import re

from pycore.content.lesson import Step
from pycore.engine.player import Player
from pycore.engine.state import Event

BUTTON = re.compile(r'<button type="button" name="([^"]+)"(?: value="([^"]*)")?')
FIELD = re.compile(r'<(?:input|textarea) [^>]*?name="([^"]+)"')
TRIAL_TEXTS = ("", "é", "0", "1 000", "75,5", "2/3", "80")


def rehearse(player: Player, step: Step) -> None:
    player.say(step, step.intro)
    if not step.activity:
        for section in step.sections:
            player.say(step, section.body)
        return
    activity = player.activity(step.name)
    for task in step.tasks:
        state = player.finished_state(activity, activity.solution(task.goal))
        player.say(step, task.found, activity.view(activity.read(state["typed"])[0], state))
    for asked in step.choices:
        for option in asked.options:
            player.say(step, option.why)
    for assumption in step.assumes:
        player.say(step, assumption.otherwise)
    for question in step.questions:
        if question.otherwise:
            player.say(step, question.otherwise)

    html = player.render(activity, player.finished_state(activity))
    # Saving draws the whole page, which the generator does anyway.
    buttons = [button for button in dict.fromkeys(BUTTON.findall(html)) if button[0] != "save"]
    trials = [[Event("press", name, value.replace("&amp;", "&"))] for name, value in buttons]
    trials.append([Event("link", "", "unknown=%C3%A9%FF")])
    trials.append([Event("restore", "", "damaged")])
    for name in dict.fromkeys(FIELD.findall(html)):
        trials += [[Event("edit", name, text), Event("enter", name, "")] for text in TRIAL_TEXTS]
    for events in trials:
        player.answer(step.name, None, events)
