"""The browser's Python: Pyodide, and zips of just the bytecode that the lesson imports."""

import gzip
import json
import pickle
import shutil
from compression import zstd
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from accuracy_lesson.authoring.lesson_folder import TEMPLATE_FOLDERS, LessonSource
from accuracy_lesson.build.cache import cached_folder
from accuracy_lesson.build.node import run
from accuracy_lesson.build.runtime.encoding_models import chardet_files
from accuracy_lesson.build.runtime.wheels import calamine_files

HERE = Path(__file__).parent
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
LOCK_FILE = "pyodide-lock.json"
FILE_LIBRARY = "file-library.zip"
# It unpacks all the others, and is itself gzip, which a browser can unpack.
DECODER = "zstddec.mjs"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
COMPRESSION: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 19,
    zstd.CompressionParameter.checksum_flag: True,
}
PACKED_PACKAGES = ("jinja2", "markupsafe", "pycore", "chardet", "markdown_it", "mdurl")
STOOD_IN_FOR = (
    *("asyncio/__init__.py", "pyodide/webloop.py", "pyodide/_package_loader.py"),
    *(f"jinja2/{name}.py" for name in ("bccache", "compiler", "lexer", "parser")),
)


def runtime_files(source: LessonSource, modules: Path) -> dict[str, bytes]:
    """Each file that the worker needs, compressed, so that no host has to compress or type it."""
    pyodide = modules / "pyodide"
    stand_ins = dict.fromkeys(STOOD_IN_FOR, (HERE / "stand_in.py").read_bytes())
    application = {name: stand_ins.get(name, code) for name, code in _application(source).items()}
    compress = partial(zstd.compress, options=COMPRESSION)

    def compress_pyodide(folder: Path) -> None:
        for name in PYODIDE_FILES:
            (folder / name).write_bytes(compress((pyodide / name).read_bytes()))
        # No package is ever loaded, but Pyodide checks the lock file's version.
        lock = json.loads((pyodide / LOCK_FILE).read_bytes()) | {"packages": {}}
        (folder / LOCK_FILE).write_bytes(compress(json.dumps(lock).encode()))

    def pack_library(folder: Path) -> None:
        scratch = folder / "scratch"
        for name, content in application.items():
            path = scratch / "application" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        with (
            ZipFile(pyodide / "python_stdlib.zip") as stock,
            ZipFile(scratch / "stdlib.zip", "w") as standard,
        ):
            for name in stock.namelist():
                standard.writestr(name, stand_ins.get(name) or stock.read(name))
        run("node", HERE / "pack.mjs", pyodide, cwd=scratch, purpose="compile the lesson")
        for name in ("library.zip", FILE_LIBRARY):
            (folder / name).write_bytes(compress((scratch / name).read_bytes()))
        shutil.rmtree(scratch)

    recipe = [path.read_bytes() for path in sorted(HERE.glob("*.*"))]
    recipe += [(pyodide / "package.json").read_bytes(), zstd.zstd_version.encode()]
    contents = [name.encode() + content for name, content in application.items()]
    folders = (
        cached_folder("pyodide", recipe, compress_pyodide),
        cached_folder("library", recipe + contents, pack_library),
    )
    packed = {path.name: path.read_bytes() for each in folders for path in sorted(each.iterdir())}
    decoder = (modules / "zstddec/dist" / DECODER).read_bytes()
    return packed | {DECODER: gzip.compress(decoder, mtime=0)}


def unpacked_size(content: bytes) -> int:
    """Once the worker's decoder has had it."""
    is_compressed = content.startswith(ZSTD_MAGIC)
    return (is_compressed and zstd.get_frame_info(content).decompressed_size) or len(content)


def _application(source: LessonSource) -> dict[str, bytes]:
    """The packages as source, with the lesson's data and its templates compiled to Python."""
    application = {"lesson.pickle": pickle.dumps(source.lesson, protocol=5)}
    application |= {name: (HERE / name).read_bytes() for name in ("boot.py", "sitecustomize.py")}
    for package in PACKED_PACKAGES:
        spec = find_spec(package)
        root = Path(str(spec and spec.origin)).parent
        for path in sorted(root.rglob("*.py")):
            application[path.relative_to(root.parent).as_posix()] = path.read_bytes()
    compiled = calamine_files()
    application |= {name: compiled[name] for name in compiled if name.endswith((".py", ".so"))}
    application |= chardet_files()

    environment = source.app().original.environment
    files = (path.relative_to(each) for each in TEMPLATE_FOLDERS for path in each.rglob("*.html"))
    names = {*source.passages, *source.for_editor, *(path.as_posix() for path in files)}
    names -= source.lesson.plain.keys()
    templates = {
        name: environment.compile(source.loader().get_source(environment, name)[0], name, raw=True)
        for name in sorted(names)
    }
    return application | {"templates.json": json.dumps(templates).encode()}
