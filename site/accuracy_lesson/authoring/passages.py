"""A file's words, conditions and tables become templates, each named by its place."""

import re
from typing import Any

from accuracy_lesson.authoring.markdown import JINJA_TAG, to_template

PROSE_KEYS = {"ask", "found", "otherwise", "text", "why", "takeaway"}
CONDITION_KEYS = {"right", "that"}
# In a scene, these too.
SCENE_PROSE_KEYS = PROSE_KEYS | {"answer", "button", "hint", "label"}
SCENE_CONDITION_KEYS = CONDITION_KEYS | {"goal", "only_if", "when"}
TABLE_KEYS = {"bins", "controls", "let", "show", "solution", "then"}
ONE_EXPRESSION = re.compile(r"\s*\{\{((?:(?!\}\}).)*)\}\}\s*", re.DOTALL)


class Passages:
    def __init__(self, file: str, templates: dict[str, str]) -> None:
        self.file, self._templates = file, templates

    def prose(self, key: str, markdown: str, *, inline: bool = False) -> str:
        return self._add(key, to_template(markdown, inline=inline))

    def within(self, value: object, path: tuple[str, ...] = ()) -> Any:
        """The same settings, with the name of a passage in place of each that is one."""
        key, place, in_scene = path[-1] if path else "", ".".join(path), path[:1] == ("scenes",)
        if isinstance(value, dict) and key in TABLE_KEYS and (in_scene or path == ("let",)):
            return self._add(place, _table(value, is_sequential=key == "let"))
        if in_scene and key == "each":
            return self._add(place, _table({key: value}, is_sequential=False))
        if isinstance(value, dict):
            return {name: self.within(item, (*path, name)) for name, item in value.items()}
        if isinstance(value, list):
            return [self.within(item, (*path, str(i))) for i, item in enumerate(value, 1)]
        if isinstance(value, str) and key in (SCENE_PROSE_KEYS if in_scene else PROSE_KEYS):
            return self.prose(place, value, inline=True)
        if isinstance(value, str) and key in (SCENE_CONDITION_KEYS if in_scene else CONDITION_KEYS):
            return self._add(place, f"{{% if {value} %}}yes{{% endif %}}")
        return value

    def _add(self, key: str, template: str) -> str:
        self._templates[f"{self.file}: {key}"] = template
        return f"{self.file}: {key}"


def _table(values: dict[str, Any], *, is_sequential: bool) -> str:
    """A value that is one {{ expression }} keeps its type. In sequence, each can use the last."""
    lines: list[str] = []

    def expression(value: object, key: str) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{k!r}: {expression(v, k)}" for k, v in value.items()) + " }"
        if isinstance(value, list):
            return "(" + "".join(f"{expression(each, key)}, " for each in value) + ")"
        if isinstance(value, str) and (whole := ONE_EXPRESSION.fullmatch(value)):
            return f"({whole[1]})"
        if isinstance(value, str) and (key == "text" or JINJA_TAG.search(value)):
            lines.append(
                f"{{% set _{len(lines)} %}}{to_template(value, inline=True)}{{% endset %}}"
            )
            return f"_{len(lines) - 1}"
        return repr(value)

    if is_sequential:
        for key, value in values.items():
            worked_out = expression(value, key)
            lines.append(f"{{% set {key} = {worked_out} %}}")
        values = {key: f"{{{{ {key} }}}}" for key in values}
    table = expression(values, "")
    return "".join(lines) + f"{{% set table = {table} %}}"
