"""Inspect's `.eval` log: a zip of the same records that its `.json` log holds."""

from pycore.results.read.archive import Archive, damage_reported
from pycore.results.read.inspect_log import inspect_table
from pycore.results.read.json_text import parse
from pycore.results.read.table import Table
from pycore.results.work import Progress, Sliced

HEADER, UNFINISHED_HEADER, SUMMARIES = "header.json", "_journal/start.json", "summaries.json"
NEEDED = ("id", "epoch", "scores", "error", "metadata")


def is_inspect_archive(archive: Archive) -> bool:
    return HEADER in archive.sizes or UNFINISHED_HEADER in archive.sizes


def read_inspect_archive(archive: Archive) -> Sliced[Table]:
    with damage_reported():
        log = parse(archive.read(HEADER if HEADER in archive.sizes else UNFINISHED_HEADER))
        samples = parse(archive.read(SUMMARIES)) if SUMMARIES in archive.sizes else []
        # Whole samples can be a thousand times as large, but older summaries have no metadata.
        if not (samples and "metadata" in samples[0]):
            names = [
                name for name in archive.sizes if name.startswith("samples/") and name[-1] != "/"
            ]
            archive.check_size(names)
            samples = []
            for name in names:
                yield Progress("Reading", len(samples) / len(names))
                sample = parse(archive.read(name))
                samples.append({key: sample.get(key) for key in NEEDED})
    return inspect_table(log, samples)
