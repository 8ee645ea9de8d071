"""How long a step's scenes take, from their words and their actions."""

import re
from collections.abc import Mapping

from pycore.content.lesson import Step

WORDS_A_MINUTE = 150
SECONDS_AN_ACTION = 12
SECONDS_A_CARD = 4


def minutes_of(step: Step, templates: Mapping[str, str]) -> int:
    """A student reads every option and card, and one explanation of each question."""
    passages, seconds = [], 0
    for scene in step.scenes:
        passages += [scene.title, scene.body, scene.ask, scene.answer]
        if scene.figure == "quote":
            passages += [name for name in templates if name.startswith(f"{scene.show}.")]
        passages += [each.text for each in scene.options] + [each.why for each in scene.options[:1]]
        passages += [each.text for each in scene.cards] + [each.why for each in scene.cards]
        passages += [each.text for each in scene.hints[:1]]
        seconds += SECONDS_AN_ACTION * bool(scene.ask or scene.button)
        seconds += SECONDS_A_CARD * len(scene.cards)
    text = " ".join(templates[name] for name in passages if name)
    text = re.sub(r"(?s)\{%.*?%\}|<.*?>", "", re.sub(r"(?s)\{\{.*?\}\}", "n", text))
    return max(1, round(len(text.split()) / WORDS_A_MINUTE + seconds / 60))
