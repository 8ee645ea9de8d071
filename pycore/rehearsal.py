"""Work a step's every control and passage once.

The generator does this to find a lesson's mistakes, and to learn which modules the browser needs.
"""

import json
import re

from pycore.lesson import Step
from pycore.player import Player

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
        state = player.finished_state(activity, preset=task.goal)
        player.say(step, task.found, activity.view(activity.read(state["typed"])[0], state))
    for asked in step.choices:
        for option in asked.options:
            player.say(step, option.why)
    for question in step.questions:
        if question.otherwise:
            player.say(step, question.otherwise)

    html = player.render(activity, player.finished_state(activity))
    trials = [
        [("press", name, value.replace("&amp;", "&"))] for name, value in BUTTON.findall(html)
    ]
    trials.append([("link", "", "unknown=%C3%A9%FF")])
    for name in dict.fromkeys(FIELD.findall(html)):
        trials += [[("edit", name, text), ("enter", name, "")] for text in TRIAL_TEXTS]
    for events in trials:
        player.answer(json.dumps({"activity": step.name, "state": None, "events": events}))
