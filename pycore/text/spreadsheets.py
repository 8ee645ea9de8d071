"""Users' text in a spreadsheet's cell."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_spreadsheet_name(name: str) -> str:
    """Nor may it become a number, a date or a truth value, as 007, 1-2 and TRUE would."""
    return name if name[:1].isalpha() and name.upper() not in ("TRUE", "FALSE") else f"'{name}"


def as_spreadsheet_text(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a label as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
