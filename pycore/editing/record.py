"""Edits as a saved copy, or the browser's storage, holds them."""

import json
from typing import Literal, NamedTuple

from pycore.engine.edition import Edits
from pycore.forms.inputs import Texts
from pycore.text.records import RecordError, from_data


class Record(NamedTuple):
    version: Literal[1]
    id: str
    typed: Texts


def write_record(edits: Edits) -> str:
    return json.dumps(Record(1, *edits)._asdict()) if edits.id else ""


def read_record(text: str) -> Edits | None:
    try:
        return Edits(*from_data(Record, json.loads(text))[1:]) if text else Edits()
    except json.JSONDecodeError, RecordError:
        return None
