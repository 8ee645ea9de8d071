"""An instructor's Markdown as HTML with blanks in it. It is never run as a template."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import escape

from pycore.content.passage import Words
from pycore.forms.inputs import Texts
from pycore.text.numbers import InputError, check_length
from pycore.text.terms import linked_terms, with_term_links
from pycore.text.wording import bare, listed

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LONGEST_TEXT = 2000
BLANK = re.compile(r"(?<!\{)\{ *([A-Za-z][A-Za-z0-9 ]*?) *\}(?!\})")
# Markdown never lets this through, so it can stand either side of a blank's name.
EDGE = "\0"


def read_markdown(
    text: str, blanks: Texts, terms: set[str], *, is_block: bool = False, may_be_empty: bool = False
) -> Words:
    """`blanks` has the passage that each name stands for."""
    check_length(text, LONGEST_TEXT)
    html = _html(text.strip(), is_block)
    if not (may_be_empty or bare(html).replace("&lt;", "")):
        raise InputError("This is blank. Type something.")
    for term in linked_terms(html) - terms:
        raise InputError(f"The glossary has no “{term[:40]}” to link to.")
    pieces = html.split(EDGE)
    for name in pieces[1::2]:
        if name not in blanks:
            known = listed(f"{{{each}}}" for each in blanks)
            raise InputError(f"There is no blank called {{{name[:40]}}}. Here there are {known}.")
    return tuple(blanks[each] if index % 2 else each for index, each in enumerate(pieces))


@lru_cache(maxsize=1024)
def _html(text: str, is_block: bool) -> str:
    render = _markdown().render if is_block else _markdown().renderInline
    return with_term_links(render(text.encode(errors="replace").decode())).strip()


@cache
def _markdown() -> MarkdownIt:
    """A picture would be fetched from elsewhere, and a scene has only one heading."""
    from markdown_it import MarkdownIt  # Only a copy with words of its own waits for this.

    def text(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
        escaped = str(escape(tokens[index].content))
        return BLANK.sub(lambda blank: f"{EDGE}{blank[1].lower()}{EDGE}", escaped)

    markdown = MarkdownIt("commonmark", {"html": False})
    markdown.disable(["image", "heading", "lheading", "hr", "code", "fence"])
    markdown.add_render_rule("text", text)
    return markdown
