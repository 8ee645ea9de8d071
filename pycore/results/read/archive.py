"""A zip file, which workbooks and Inspect's logs both are."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

from pycore.results.limits import MAX_UNPACKED_BYTES
from pycore.results.messages import ResultsError


class Archive:
    def __init__(self, data: bytes) -> None:
        with damage_reported():
            self.zip = ZipFile(BytesIO(data))
        self.sizes = {member.filename: member.file_size for member in self.zip.infolist()}

    def check_size(self, names: list[str]) -> None:
        if sum(map(self.sizes.__getitem__, names)) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            raise ResultsError(f"Unpacked, the file is over the limit of {limit:,} MB.")

    def read(self, name: str) -> bytes:
        with damage_reported():
            self.check_size([name])
            return self.zip.read(name)


@contextmanager
def damage_reported() -> Iterator[None]:
    try:
        yield
    except ResultsError, MemoryError, KeyboardInterrupt, GeneratorExit:
        raise
    # Each parser has errors of its own, and a Rust panic is no Exception.
    except BaseException:  # noqa: BLE001
        raise ResultsError(
            "The file is damaged, or is no workbook or log. If it is an archive, unpack it."
        ) from None
