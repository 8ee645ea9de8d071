"""Two facts that calamine does not give: formulas with no value, and the merged cells of ods."""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, iterparse

from pycore.results.read.archive import Archive

# The first and last (row, column), from 0.
Range = tuple[tuple[int, int], tuple[int, int]]
FORMULA = re.compile(
    rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"([^>]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^<]*</(?:\w+:)?f>)\s*'
    rb"(?:<(?:\w+:)?v\b[^>/]*>([^<]*))?"
)
SPANS_ROWS = re.compile(rb'number-rows-spanned="(?!1")')
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def uncalculated_cells(archive: Archive, sheet: str) -> dict[int, list[int]]:
    """By row number, the columns. Programs that write formulas save no value for them, or 0."""
    if "xl/workbook.xml" not in archive.sizes:
        return {}
    book = archive.read("xl/workbook.xml")
    markup = archive.read(_sheet_part(archive, book, sheet))
    if b"f>" not in markup:
        return {}
    formulas = FORMULA.findall(markup)
    is_placeholders = re.search(rb'fullCalcOnLoad="(1|true)"', book) and all(
        value in (b"", b"0") for *_, value in formulas
    )
    cells = defaultdict(list)
    for letters, row, attributes, value in formulas:
        if is_placeholders or not (value or b't="str"' in attributes):
            column = sum(26**power * (letter - 64) for power, letter in enumerate(letters[::-1]))
            cells[int(row)].append(column - 1)
    return cells


def _sheet_part(archive: Archive, book: bytes, sheet: str) -> str:
    entry = next(e for e in fromstring(book).iterfind(".//{*}sheet") if e.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def ods_merges(archive: Archive, sheet: str) -> list[Range]:
    markup = archive.read("content.xml")
    merges: list[Range] = []
    row = 0
    for _, element in iterparse(BytesIO(markup)) if SPANS_ROWS.search(markup) else ():
        if element.tag == f"{ODS}table-row":
            merges += _spans(element, row)
            row += _number(element, "rows-repeated")
            element.clear()
        elif element.tag == f"{ODS}table":
            if element.get(f"{ODS}name") == sheet:
                break
            merges, row = [], 0
    return merges


def _spans(cells: Element, row: int) -> Iterator[Range]:
    column = 0
    for cell in cells:
        high, wide = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if high * wide > 1:
            yield (row, column), (row + high - 1, column + wide - 1)
        column += _number(cell, "columns-repeated")


def _number(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{ODS}number-{what}", 1)))  # pandas writes 0 for 1.
