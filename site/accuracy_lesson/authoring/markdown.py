"""Markdown with Jinja and TeX in it becomes an HTML template, once, at build time."""

import re
from itertools import pairwise
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from pycore.text.terms import with_term_links

JINJA_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
# Digits pass unchanged through Markdown and through TeX, which sets them as a number.
STAND_IN = "70707070{:04}7"
STAND_INS = re.compile(r"70707070(\d{4})7")
LONE_STATEMENT = re.compile(r"<p>((?:\{%(?:(?!%\}).)*%\})+)</p>", re.DOTALL)


def _mathml(tex: str, options: dict[str, Any]) -> str:
    return convert(tex, display="block" if options["display_mode"] else "inline")


MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, renderer=_mathml)


def split_at_headings(source: str) -> tuple[str, list[tuple[str, str]] | None]:
    """A step's settings, and each heading with its body: the title first, or else None."""
    # On a Mac, the key that gives # turns the space after it into a no-break one.
    source = re.sub(r"(?m)^#+\s.*", lambda line: line[0].replace("\N{NO-BREAK SPACE}", " "), source)
    lines, settings = source.strip().split("\n"), ""
    fences = [number for number, line in enumerate(lines) if line.rstrip() == "+++"]
    if fences[1:] and fences[0] == 0:
        # Its first line stays, so that TOML's line numbers are the file's.
        settings, lines = "\n".join(["", *lines[1 : fences[1]]]), lines[fences[1] + 1 :]
    tokens = MARKDOWN.parse("\n".join(lines))
    headings = [
        (token.map[0], text.content)
        for token, text in pairwise(tokens)
        if token.type == "heading_open" and token.map and token.level == 0
        if token.markup == ("#" if token is tokens[0] else "##")
    ]
    if not headings or tokens[0].markup != "#":
        return settings, None
    ends = [start for start, _ in headings[1:]] + [len(lines)]
    return settings, [
        (title, "\n".join(lines[start + 1 : end]) + "\n")
        for (start, title), end in zip(headings, ends, strict=True)
    ]


def split_off_settings(source: str) -> tuple[str, str]:
    """A scene's prose, and the TOML of its fenced block."""
    lines = source.split("\n")
    for token in MARKDOWN.parse(source):
        if token.type == "fence" and token.info.strip().lower() == "toml" and token.map:
            return "\n".join(lines[: token.map[0]] + lines[token.map[1] :]), token.content
    return source, ""


def to_template(source: str, *, inline: bool) -> str:
    tags: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        tags.append(match[0])
        return STAND_IN.format(len(tags) - 1)

    render = MARKDOWN.renderInline if inline else MARKDOWN.render
    html = STAND_INS.sub(
        lambda match: tags[int(match[1])], render(JINJA_TAG.sub(set_aside, source))
    )
    # A wide formula scrolls sideways, so the keyboard must be able to reach it.
    html = html.replace('<div class="math block">', '<div class="math block" tabindex="0">')
    return LONE_STATEMENT.sub(r"\1", with_term_links(html))
