"""Users' text in a spreadsheet's cell."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_spreadsheet_text(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a label as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
