"""Links to the glossary, which Markdown writes as [word](term:) or [word](term:heading)."""

import re
from urllib.parse import unquote

TERM_LINK = re.compile(r'<a href="term:([^"]*)">(.*?)</a>', re.DOTALL)


def term_id(name: str) -> str:
    return "-".join(re.findall(r"\w+", unquote(name).lower()))


def with_term_links(html: str) -> str:
    return TERM_LINK.sub(
        lambda link: f'<a href="#term-{term_id(link[1] or link[2])}" data-term>{link[2]}</a>', html
    )


def linked_terms(html: str) -> set[str]:
    return set(re.findall(r'href="#term-([^"]*)" data-term', html))
