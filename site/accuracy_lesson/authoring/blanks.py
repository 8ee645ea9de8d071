"""A scene's passages as the editor offers them: Markdown, with named blanks for what is run."""

import json
import re
from collections.abc import Iterator, Mapping

from accuracy_lesson.authoring.markdown import JINJA_TAG, to_template
from pycore.editing.words import COMMON_BLANKS_FILE, passages_file
from pycore.text.records import stamp

# Any of an instructor's texts can use these.
COMMON = {
    "system": "{{ study.system }}",
    "classes": '{{ lesson.classes|listed("or") }}',
    "system cases": "{{ study.counts.assigned|number }}",
    "system valid": "{{ study.valid|number }}",
    "system correct": "{{ study.correct|number }}",
    "system wrong": "{{ study.counts.wrong|number }}",
    "system invalid": "{{ study.counts.invalid|number }}",
}
WORKED_OUT = re.compile(rf"{JINJA_TAG.pattern}|\$\$.*?\$\$|\$[^$\n]+\$", re.DOTALL)
STATEMENT = re.compile(r"\{%-?\s*(\w+)")
# Such as {{ real.coverage()|point }}, which is named after its last word.
LOOKUP = re.compile(r"\{\{\s*(?:words\()?([a-z][\w.\[\]-]*?)(?:\(\)|\))?\s*(?:\|[^{}]*)?\}\}")


def editor_templates(written: Mapping[str, str]) -> dict[str, str]:
    """From each scene passage's Markdown: a template for each blank, and a list for each step."""
    templates: dict[str, str] = {}

    def template_of(source: str) -> str:
        name = f"blank {stamp(source.encode().hex())}"
        templates[name] = source
        return name

    common = {name: template_of(source) for name, source in COMMON.items()}
    steps: dict[str, dict[str, object]] = {}
    scenes: dict[tuple[str, str], dict[str, str]] = {}
    for passage, markdown in written.items():
        file, _, key = passage.partition(": ")
        names = scenes.setdefault((file, key.split(".")[1]), {v: k for k, v in common.items()})
        text, blanks = "", {}
        for piece, source in _pieces(markdown):
            if source:
                template = template_of(source)
                if template not in names:
                    names[template] = _unused(_name(piece), [*names.values()])
                blanks[names[template]] = template
            text += f"{{{names[template]}}}" if source else piece
        step = file.removeprefix("steps/").removesuffix(".md")
        steps.setdefault(passages_file(step), {})[passage] = _unwrapped(text), blanks
    lists = steps | {COMMON_BLANKS_FILE: common}
    return templates | {
        name: f"{{% raw %}}{json.dumps(it)}{{% endraw %}}" for name, it in lists.items()
    }


def _pieces(markdown: str) -> Iterator[tuple[str, str]]:
    """Each run of words, and each thing to work out with its template. An `if` is one, whole."""
    start, depth, settings = 0, 0, ""
    for tag in WORKED_OUT.finditer(markdown):
        word = (found := STATEMENT.match(tag[0])) and found[1]
        if not depth:
            yield markdown[start : tag.start()], ""
            start = tag.start()
        opens = word in ("if", "for", "raw", "filter") or (word == "set" and "=" not in tag[0])
        depth += opens - bool(word and word.startswith("end"))
        if not depth:
            piece, start = markdown[start : tag.end()], tag.end()
            if word in ("set", "endset"):
                settings += piece
            else:
                yield piece, settings + to_template(piece, inline=True)
    yield markdown[start:], ""


def _name(piece: str) -> str:
    if lookup := LOOKUP.fullmatch(piece):
        last: str = re.findall("[a-z][a-z_]*", lookup[1])[-1]
        return last.replace("_", " ").strip()
    has_words = not piece.startswith("{{") or re.search(r"\bif\b", piece)
    return "formula" if piece.startswith("$") else "phrase" if has_words else "number"


def _unused(name: str, taken: list[str]) -> str:
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each not in taken)


def _unwrapped(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<![\n\\])\n(?![\n*-]|\d+\. )", " ", text.strip()))
