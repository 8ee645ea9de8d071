"""Runs inside Pyodide: rehearse the lesson, then zip the bytecode of whatever it imported."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

APPLICATION = Path("/build/application")
# Flags for an unchecked, hash-based .pyc (PEP 552): no date, and no source to compare with.
PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Imported only on rare paths: by Jinja to report an error, and by Counter.most_common.
RARELY_IMPORTED = ("jinja2.debug", "heapq")
# An entry of a location table: eight code units, on the same line as before, with no columns.
SAME_LINE = bytes([0x80 | 13 << 3 | 7, 0])


def imported_files() -> set[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if spec and spec.has_location}


def pack() -> None:
    """Two zips: what the lesson needs to start, and what only opening a file needs."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(APPLICATION))
    player = import_module("pycore.browser").player
    rehearse = import_module("pycore.rehearsal").rehearse
    steps = player.lesson.pages
    later = [step for step in steps if step.activity and player.activity(step.name).reads_files]
    for step in steps:
        if step not in later:
            rehearse(player, step)
    for name in RARELY_IMPORTED:
        import_module(name)
    first = imported_files() | set(map(str, APPLICATION.glob("pycore/compiled/*.py")))
    for step in later:
        rehearse(player, step)
        import_module("pycore.results.step.rehearsal").read_every_format()
    second = imported_files() - first
    write_zip("library.zip", first, data=["pycore/lesson.pickle"])
    compiled = {name for name in second if name.endswith(".so")}
    data = [*map(Path, compiled), *APPLICATION.glob("chardet/models/*.bin")] if later else []
    names = sorted(str(path.relative_to(APPLICATION)) for path in data)
    write_zip("file-library.zip", second - compiled, data=names)


def without_locations(code: CodeType) -> CodeType:
    """Line and column tables are a third of the download. A traceback still names each function."""
    constants = (without_locations(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    table = SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=tuple(constants), co_linetable=table)


def write_zip(target: str, files: set[str], data: list[str]) -> None:
    from zipfile import ZipFile, ZipInfo  # Only now, or it would count as the lesson's import.

    stock_path = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(stock_path) as stock, ZipFile(f"/build/{target}", "w") as library:
        for file in sorted(files):
            if file.startswith(stock_path):
                name = file.removeprefix(stock_path + "/")
                source = stock.read(name)
            else:
                name = str(Path(file).relative_to(APPLICATION))
                source = Path(file).read_bytes()
            code = without_locations(compile(source, name, "exec", dont_inherit=True, optimize=2))
            library.writestr(ZipInfo(name + "c"), PYC_HEADER + marshal.dumps(code))
        for name in data:
            library.writestr(ZipInfo(name), (APPLICATION / name).read_bytes())


if __name__ == "__main__":
    pack()
