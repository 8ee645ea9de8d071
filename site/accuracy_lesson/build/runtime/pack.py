"""Runs inside Pyodide: import all of our code, then zip the bytecode of whatever that imported."""

import ast
import codecs
import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from zipimport import zipimporter

APPLICATION = Path("/build/application")
# Flags for an unchecked, hash-based .pyc (PEP 552): no date, and no source to compare with.
PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# What libraries import in mid-call: Jinja to report an error, Counter for most_common, re for an
# odd pattern, chardet for its data and for EBCDIC, calamine for a date, zipfile and ElementTree.
ON_USE = ("jinja2.debug", "heapq", "warnings")
ON_USE_WITH_FILES = (
    *("importlib.resources.readers", "importlib.resources._adapters", "importlib.readers"),
    *("encodings.cp037", "datetime", "encodings.cp437", "pyexpat"),
)
# Only an instructor, an edited copy or a course site needs these.
LATER_ACTIVITIES = ("make_it_mine", "report")
LATER_TEMPLATES = ("make_it_mine/", "report/", "page/", "source of ", "blank")
# These come before the table of modules, or read files beside themselves.
IN_THE_ZIP = ("encodings/", "sitecustomize", "boot")
# An entry of a location table: eight code units, on the same line as before, with no columns.
SAME_LINE = bytes([0x80 | 13 << 3 | 7, 0])


def imported_files() -> set[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if spec and spec.has_location}


def pack() -> None:
    """Two zips: what the lesson needs to start, and what only some of its pages need."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(APPLICATION))
    names = [name for name in _modules("pycore/activities", "*") if name not in LATER_ACTIVITIES]
    activities = [f"pycore.activities.{name}" for name in names]
    figures = [f"pycore.scenes.figures.{name}" for name in _modules("pycore/scenes/figures", "*")]
    _import_fully("boot", "pycore.exercises.sandbox", *activities, *figures, *ON_USE)
    first = imported_files()
    _import_fully(*(f"pycore.{name}" for name in _modules("pycore", "**/*")), *ON_USE_WITH_FILES)
    for encoding in import_module("pycore.results.read.decoding").ENCODINGS:
        codecs.lookup(encoding)
    second = imported_files() - first
    compiled = {name for name in second if name.endswith(".so")}
    templates, later_templates = _templates()
    codes = _codes({*first, str(APPLICATION / "sitecustomize.py")})
    table = _table({name: codes.pop(name) for name in [*codes] if not name.startswith(IN_THE_ZIP)})
    write_zip("library.zip", codes, [table, APPLICATION / "lesson.pickle", templates])
    models = APPLICATION.glob("chardet/models/*.bin")
    data = [*map(Path, compiled), *models, later_templates]
    write_zip("file-library.zip", _codes(second - compiled), data)


def _templates() -> list[Path]:
    """One file for each zip, since each entry costs time at every start."""
    sources = json.loads((APPLICATION / "templates.json").read_bytes())
    # The last line only maps lines of the code to those of the template.
    codes = {
        name: _bytecode(text.rpartition("debug_info")[0] + 'debug_info = ""', name)
        for name, text in sources.items()
    }
    paths = [APPLICATION / "templates.marshal", APPLICATION / "later-templates.marshal"]
    for is_later, path in enumerate(paths):
        own = {name: codes[name] for name in codes if name.startswith(LATER_TEMPLATES) == is_later}
        path.write_bytes(marshal.dumps(own))
    return paths


def _bytecode(source: str | bytes, name: str) -> bytes:
    tree = ast.parse(source, name)
    # Each annotated function would carry a second one. Only singledispatch's register calls that.
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and not any(
            ast.unparse(each).endswith(".register") for each in node.decorator_list
        ):
            node.returns, node.type_params = None, []
            for argument in (each for each in ast.walk(node.args) if isinstance(each, ast.arg)):
                argument.annotation = None
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    return marshal.dumps(without_locations(code))


def _import_fully(*names: str) -> None:
    """With every library that our code in them names, even inside a function."""
    for name in names:
        import_module(name)
    own = [Path(file) for file in imported_files() if file.startswith(f"{APPLICATION}/pycore")]
    for node in (node for path in own for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            name = getattr(node, "module", node.names[0].name)
            # Our own modules are all in one zip or the other.
            if not name.startswith("pycore"):
                import_module(name)


def _modules(package: str, pattern: str) -> list[str]:
    folder = APPLICATION / package
    paths = [path for path in folder.glob(pattern) if path.is_dir() or path.suffix == ".py"]
    names = (".".join(path.relative_to(folder).with_suffix("").parts) for path in sorted(paths))
    return [name for name in names if not name.endswith("__init__")]


def without_locations(code: CodeType) -> CodeType:
    """Line and column tables are a third of the download. A traceback still names each function."""
    constants = (without_locations(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    table = SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=tuple(constants), co_linetable=table)


def _codes(files: set[str]) -> dict[str, bytes]:
    """Each file's bytecode, by its path in the standard library or the application."""
    stock = zipimporter(next(path for path in sys.path if path.endswith(".zip")))
    codes = {}
    for file in sorted(files):
        is_stock = file.startswith(stock.archive)
        name = str(Path(file).relative_to(stock.archive if is_stock else APPLICATION))
        codes[name] = _bytecode(stock.get_data(file) if is_stock else Path(file).read_bytes(), name)
    return codes


def _table(codes: dict[str, bytes]) -> Path:
    """As sitecustomize.py reads it."""
    modules = {}
    for path, code in codes.items():
        name = path.removesuffix(".py").replace("/", ".")
        modules[name.removesuffix(".__init__")] = (name.endswith(".__init__"), code)
    table = APPLICATION / "modules.marshal"
    table.write_bytes(marshal.dumps(modules))
    return table


def write_zip(target: str, codes: dict[str, bytes], data: list[Path]) -> None:
    from zipfile import ZipFile, ZipInfo  # Only now, or it would count as ours.

    with ZipFile(f"/build/{target}", "w") as library:
        for name, code in codes.items():
            library.writestr(ZipInfo(name + "c"), PYC_HEADER + code)
        for path in sorted(data):
            library.writestr(ZipInfo(str(path.relative_to(APPLICATION))), path.read_bytes())


if __name__ == "__main__":
    pack()
