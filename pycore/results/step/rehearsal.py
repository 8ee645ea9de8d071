"""Read a file of every kind once, so that the build sees which modules that takes."""

from datetime import date
from io import BytesIO

from openpyxl import Workbook

from pycore.results.read.formats import ENCODINGS, read_table
from pycore.results.work import finish

TEXT = "reference;decision\nCafé;été\n" * 20


def read_every_format() -> None:
    book, workbook = Workbook(), BytesIO()
    for row in (["reference", "decision"], [1.5, date(2000, 1, 1)]):
        book.worksheets[0].append(row)
    book.save(workbook)
    texts = [TEXT.encode(encoding, "ignore") for encoding in (*ENCODINGS, "utf_8_sig")]
    big_endian = f"\ufeff{TEXT}".encode("utf_16_be")
    for data in (*texts, big_endian, b'[{"a": "\\u00e9"}]', workbook.getvalue()):
        finish(read_table(data))
