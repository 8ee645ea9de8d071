"""Read a lesson folder: lesson.toml, and a Markdown file for each step."""

import re
import shutil
import tomllib
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple, TypeVar

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, FunctionLoader
from pydantic import TypeAdapter, ValidationError

import pycore
from accuracy_lesson.authoring.markdown import split_at_headings, to_template
from accuracy_lesson.errors import BuildError
from pycore.app import App
from pycore.content.lesson import Lesson, Section, Step

Record = TypeVar("Record")
TEMPLATE_FOLDERS = [Path(pycore.__file__).with_name(name) for name in ("templates", "activities")]
PROSE_KEYS = {"ask", "found", "otherwise", "text", "why"}
CONDITION_KEYS = {"right", "that"}
TOML_REMEDY = 'Write each setting as key = value, with text in "quotes" and numbers as 1000 or 2.5.'
HEADING = re.compile(
    r"(?:(?P<folded>fold-out): *|figure +`(?P<figure>\w+)`: *)?(?P<title>.*)", re.IGNORECASE
)


class LessonSource(NamedTuple):
    lesson: Lesson
    # Each passage's template, named by its file and key so that an error can point there.
    passages: dict[str, str]

    def loader(self) -> BaseLoader:
        def load(name: str) -> tuple[str, str, None] | None:
            return (self.passages[name], name, None) if name in self.passages else None

        return ChoiceLoader([FunctionLoader(load), FileSystemLoader(TEMPLATE_FOLDERS)])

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


def read_lesson(folder: Path) -> LessonSource:
    data = _toml(_text(folder, "lesson.toml"), "lesson.toml")
    data.setdefault("id", f"{folder.resolve().name} {data.get('title')}")
    passages: dict[str, str] = {}
    for key in ("steps", "labs", "tools"):
        names = _validated(list[str], data.get(key, []), f"lesson.toml: {key}")
        data[key] = [_read_step(folder, name, passages) for name in names]
    return LessonSource(_validated(Lesson, data, "lesson.toml"), passages)


def _read_step(folder: Path, name: str, passages: dict[str, str]) -> Step:
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        raise BuildError(
            f"lesson.toml: the step “{name}” must be small letters, digits and hyphens"
        )
    file = f"steps/{name}.md"
    front_matter, parts = split_at_headings(_text(folder, file))
    if parts is None:
        raise BuildError(f"{file}: start with settings between two +++ lines, then a # title")
    (title, intro), *rest = parts

    def passage(key: str, markdown: str, *, inline: bool = False) -> str:
        passages[f"{file}: {key}"] = to_template(markdown, inline=inline)
        return f"{file}: {key}"

    def with_passages(value: object, path: tuple[str, ...] = ()) -> Any:
        if isinstance(value, dict):
            return {key: with_passages(item, (*path, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [with_passages(item, (*path, str(i))) for i, item in enumerate(value, 1)]
        if isinstance(value, str) and path[-1] in PROSE_KEYS:
            return passage(".".join(path), value, inline=True)
        if isinstance(value, str) and path[-1] in CONDITION_KEYS:
            return passage(".".join(path), f"{{% if {value} %}}yes{{% endif %}}", inline=True)
        return value

    sections = [
        Section(
            heading["title"], passage(line, body), bool(heading["folded"]), heading["figure"] or ""
        )
        for line, body in rest
        if (heading := HEADING.match(line))
    ]
    written = {"name": name, "title": title, "intro": passage("intro", intro)}
    settings = {"label": written["title"]} | with_passages(_toml(front_matter, file))
    step = _validated(Step, settings | written | {"sections": sections}, file)
    # A question with no id goes by its position, unless another question has taken that.
    ids = {question.id for question in step.questions}
    questions = (
        each._replace(id=each.id or f"q{number}{'-new' * (f'q{number}' in ids)}")
        for number, each in enumerate(step.questions, 1)
    )
    return step._replace(questions=tuple(questions))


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


def _validated(shape: type[Record], data: object, file: str) -> Record:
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
