"""Bytes into text."""

import codecs
from contextlib import suppress

from pycore.results.messages import NoTableError, Question, ResultsError, choice, quoted

# Those that editors and spreadsheets write, by Python's name.
ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "big5hkscs": "Big5 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
BYTES_TRIED = 200_000
FORMATS = "CSV, TSV, JSON or a workbook"


def decode(data: bytes, encoding: str) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    # ASCII leaves nothing to detect, and loading chardet would be a sixth of the command's time.
    encoding = encoding or ("ascii" if data.isascii() else _detected(data))
    try:
        encoding = codecs.lookup(encoding).name
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ResultsError(f"No text encoding is called {quoted(encoding)}.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        others = [name for name in fitting(data) if name != encoding] or ["cp1252"]
        raise Question(
            f"Line {line:,} is not text in {ENCODINGS.get(encoding, encoding)}. "
            "If the file is text, which encoding is it in?",
            *(choice(ENCODINGS[name], "encoding", name) for name in others),
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.find("\0")) + 1
        raise ResultsError(f"It is not text: line {line:,} has a zero byte. Save it as {FORMATS}.")
    if not text or text.isspace():
        raise NoTableError("It is empty.")
    return text, encoding


def fitting(data: bytes) -> tuple[str, ...]:
    """The encodings that a file's start is valid in, or none for ASCII, which all read alike."""
    if data.isascii():
        return ()
    found = []
    # Any bytes are valid UTF-16, but a table's separators would hold zeros.
    for name in (name for name in ENCODINGS if ("16" in name) == (b"\0" in data[:BYTES_TRIED])):
        with suppress(UnicodeError):
            codecs.getincrementaldecoder(name)().decode(data[:BYTES_TRIED])
            found.append(name)
    return tuple(found)


def _detected(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=ENCODINGS, compat_names=False
    )
    if not found["encoding"]:
        raise NoTableError(f"It is not text, but {found['mime_type']}. Save it as {FORMATS}.")
    return found["encoding"]
