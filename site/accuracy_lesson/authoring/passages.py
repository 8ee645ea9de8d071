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
    def __init__(self, file: str, templates: dict[str, str], written: dict[str, str]) -> None:
        """`written` gets the Markdown of each scene's passages, for the editor."""
        self.file, self._templates, self._written = file, templates, written

    def prose(self, key: str, markdown: str, *, inline: bool = False) -> str:
        if key.startswith("scenes."):
            self._written[f"{self.file}: {key}"] = markdown
        return self._add(key, to_template(markdown, inline=inline))

    def within(self, value: object, path: tuple[str, ...] = ()) -> Any:
        """The same settings, with the name of a passage in place of each that is one."""
        key, place, in_scene = path[-1] if path else "", ".".join(path), path[:1] == ("scenes",)
        if isinstance(value, dict) and key in TABLE_KEYS and (in_scene or path == ("let",)):
            shown = self._shown(value, place) if key in ("show", "then") else value
            return self._add(place, _table(shown, is_sequential=key == "let"))
        if isinstance(value, str) and in_scene and path[2:] == ("retold", "body"):
            return self.prose(place, value)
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

    def _shown(self, value: Any, place: str) -> Any:
        """A figure's words are passages of their own, so that an instructor can change them."""
        if isinstance(value, dict):
            return {key: self._shown(each, f"{place}.{key}") for key, each in value.items()}
        if isinstance(value, list):
            return [self._shown(each, f"{place}.{i}") for i, each in enumerate(value, 1)]
        is_words = isinstance(value, str) and place.endswith((".text", ".source"))
        if is_words and not ONE_EXPRESSION.fullmatch(value):
            return f"{{{{ words({self.prose(place, value, inline=True)!r}) }}}}"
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
