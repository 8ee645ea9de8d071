"""Addresses of the paper and of the neighbouring lessons."""

import re

from pycore.text.numbers import InputError

MAX_LENGTH = 2000


def read_address(text: str) -> str:
    """A web address, or a path from the lesson's own folder. Empty means no link."""
    address = text.strip()
    if len(address) > MAX_LENGTH:
        raise InputError(f"This is too long: the limit is {MAX_LENGTH:,} characters.")
    if address and not re.fullmatch(r"(?i)(https?://[^\s/]|\.\.?/)[^\x00-\x1f]*", address):
        raise InputError("Start it with https://, or with ./ or ../ for a file near the lesson.")
    return address
