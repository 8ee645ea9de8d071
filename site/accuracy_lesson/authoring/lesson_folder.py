"""Read a lesson folder: lesson.toml, and a Markdown file for each step."""

import re
import shutil
import tomllib
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader, FunctionLoader
from pydantic import TypeAdapter, ValidationError

import pycore
from accuracy_lesson.authoring.blanks import editor_templates
from accuracy_lesson.authoring.markdown import split_at_headings, split_off_settings
from accuracy_lesson.authoring.minutes import minutes_of
from accuracy_lesson.authoring.passages import Passages
from accuracy_lesson.errors import BuildError
from pycore.app import App
from pycore.content.homework import HAND_IN
from pycore.content.lesson import Lesson, Section, Step, Term
from pycore.content.scene import Scene
from pycore.content.story import Starter
from pycore.text.terms import term_id

TEMPLATE_FOLDERS = [
    Path(pycore.__file__).with_name(name) for name in ("templates", "activities", "scenes")
]
TOML_REMEDY = 'Write each setting as key = value, with text in "quotes" and numbers as 1000 or 2.5.'
HEADING = re.compile(
    r"(?:(?P<folded>fold-out): *|(?:figure +`(?P<figure>\w+)`|scene +`(?P<scene>[^`]+)`): *)?"
    r"(?P<title>.*)",
    re.IGNORECASE,
)
GLOSSARY = "glossary.md"


class UnindentedLoader(FileSystemLoader):
    """Indents are for the templates' readers. One space stays, since it can part two words."""

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, file, is_current = super().get_source(environment, template)
        return re.sub(r"\n +", "\n ", source), file, is_current


class LessonSource(NamedTuple):
    lesson: Lesson
    # Each passage's template, named by its file and key so that an error can point there.
    passages: dict[str, str]
    # The same passages in pieces, for an instructor's own words.
    for_editor: dict[str, str]

    def loader(self) -> BaseLoader:
        def load(name: str) -> tuple[str, str, None] | None:
            source = self.passages.get(name, self.for_editor.get(name))
            return None if source is None else (source, name, None)

        return ChoiceLoader([FunctionLoader(load), UnindentedLoader(TEMPLATE_FOLDERS)])

    def app(self) -> App:
        return App(self.lesson, self.loader())


def bundled_folder() -> Path:
    """A checkout keeps the lesson at its top; a wheel, inside this package."""
    package = Path(__file__).parents[1]
    return package.parents[1] / "lessons" if package.parent.name == "site" else package / "lessons"


def copy_bundled(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BuildError(f"{folder} exists and is not an empty folder. Choose another name.")
    # Without the originals' permissions, which an installer may have made read-only.
    for path in sorted(bundled_folder().rglob("*.*")):
        copy = folder / path.relative_to(bundled_folder())
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    data = folder / "lesson.toml"
    own_id = f'id = "{token_hex(6)}"'
    data.write_text(re.sub("(?m)^id = .*", own_id, data.read_text("utf-8")), "utf-8")


def read_lesson(folder: Path, *, needs_hand_in: bool = False) -> LessonSource:
    data = _toml(_text(folder, "lesson.toml"), "lesson.toml")
    data.setdefault("id", f"{folder.resolve().name} {data.get('title')}")
    passages: dict[str, str] = {}
    written: dict[str, str] = {}
    for key in ("steps", "labs", "tools"):
        names = _validated(list[str], data.get(key, []), f"lesson.toml: {key}")
        data[key] = [_read_step(folder, name, passages, written) for name in names]
    if needs_hand_in and all(tool.name != HAND_IN for tool in data["tools"]):
        data["tools"].append(_read_step(bundled_folder(), HAND_IN, passages, written))
    files = [f"stories/{path.name}" for path in sorted(folder.glob("stories/*.toml"))]
    data["starters"] = [_validated(Starter, _toml(_text(folder, it), it), it) for it in files]
    data["terms"] = _read_glossary(folder, passages)
    data["plain"] = {name: html.strip() for name, html in passages.items() if "{" not in html}
    return LessonSource(
        _validated(Lesson, data, "lesson.toml"), passages, editor_templates(written)
    )


def _read_step(folder: Path, name: str, passages: dict[str, str], markdown: dict[str, str]) -> Step:
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        raise BuildError(
            f"lesson.toml: the step “{name}” must be small letters, digits and hyphens"
        )
    file = f"steps/{name}.md"
    front_matter, parts = split_at_headings(_text(folder, file))
    if parts is None:
        raise BuildError(f"{file}: start with settings between two +++ lines, then a # title")
    (title, intro), *rest = parts
    own, sections, scenes = Passages(file, passages, markdown), [], []
    for line, body in rest:
        if (heading := HEADING.match(line)) and heading["scene"]:
            scenes.append(_read_scene(own, heading["scene"], heading["title"], body))
        elif heading:
            is_folded, figure = bool(heading["folded"]), heading["figure"] or ""
            sections.append(Section(heading["title"], own.prose(line, body), is_folded, figure))
    for scene in scenes:
        if scene.review and not (folder / f"steps/{scene.review.partition('/')[0]}.md").exists():
            raise BuildError(
                f"{file}: scenes.{scene.id}: review “{scene.review}” is in no step’s file. "
                "Name another scene, as STEP/ID, or drop this one."
            )
    written = {"name": name, "title": title, "intro": own.prose("intro", intro)}
    settings = {"label": written["title"]} | own.within(_toml(front_matter, file))
    step = _validated(Step, settings | written | {"sections": sections, "scenes": scenes}, file)
    if scenes and not step.minutes:
        step = step._replace(minutes=minutes_of(step, passages))
    # A question with no id goes by its position, unless another question has taken that.
    ids = {question.id for question in step.questions}
    questions = (
        each._replace(id=each.id or f"q{number}{'-new' * (f'q{number}' in ids)}")
        for number, each in enumerate(step.questions, 1)
    )
    return step._replace(questions=tuple(questions))


def _read_scene(passages: Passages, key: str, title: str, body: str) -> Scene:
    place, (prose, settings) = f"{passages.file}: scenes.{key}", split_off_settings(body)
    written = {
        "id": key,
        "title": passages.prose(f"scenes.{key}.title", title, inline=True),
        "body": passages.prose(f"scenes.{key}", prose),
    }
    settings_read = passages.within(_toml(settings, place), ("scenes", key))
    return _validated(Scene, settings_read | written, place)


def _read_glossary(folder: Path, passages: dict[str, str]) -> list[Term]:
    if not (folder / GLOSSARY).exists():
        return []
    parts, own = split_at_headings(_text(folder, GLOSSARY))[1], Passages(GLOSSARY, passages, {})
    if parts is None:
        raise BuildError(f"{GLOSSARY}: start with a # title, then give each term a ## heading")
    return [Term(term_id(name), name, own.prose(name, body)) for name, body in parts[1:]]


def _text(folder: Path, file: str) -> str:
    try:
        return (folder / file).read_text(encoding="utf-8-sig")
    except OSError as error:
        remedy = (
            "Give --lessons a folder made by accuracy-lesson new"
            if file == "lesson.toml"
            else "Put the file there, or take its name out of lesson.toml"
        )
        raise BuildError(f"{folder / file}: {error.strerror}. {remedy}.") from None
    except UnicodeDecodeError:
        raise BuildError(f"{file}: this is not UTF-8 text; save it as UTF-8") from None


def _toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{file}: not valid TOML: {error}. {TOML_REMEDY}") from None


def _validated[Record](shape: type[Record], data: object, file: str) -> Record:
    try:
        return TypeAdapter(shape).validate_python(data, extra="forbid")
    except ValidationError as error:
        lines = []
        for fault in error.errors():
            key = ".".join(
                str(part + 1 if isinstance(part, int) else part) for part in fault["loc"]
            )
            message = (
                "this key is missing; add it"
                if fault["type"].startswith("missing")
                else "no such key; check its spelling"
                if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument")
                else fault["msg"].removeprefix("Value error, ")
            )
            lines.append(": ".join(filter(None, (file, key, message))))
        raise BuildError("\n".join(lines)) from None
