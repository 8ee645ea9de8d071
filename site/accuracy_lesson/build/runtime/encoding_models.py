"""chardet's data for the browser, cut down to the encodings that are offered, as fonts are."""

import codecs
from pathlib import Path

from accuracy_lesson.build.cache import cached_folder
from pycore.results.read.decoding import ENCODINGS


def chardet_files() -> dict[str, bytes]:
    import chardet

    recipe = [
        Path(__file__).read_bytes(),
        chardet.__version__.encode(),
        " ".join(ENCODINGS).encode(),
    ]
    folder = cached_folder("chardet", recipe, _write_models)
    return {f"chardet/models/{path.name}": path.read_bytes() for path in sorted(folder.iterdir())}


def _write_models(folder: Path) -> None:
    from chardet import models
    from chardet.models._format import write_model_artifacts

    # UTF-8 is known by its structure. Its models only name a language, which nothing here uses.
    kept = {
        name: {divmod(pair, 256): weight for pair, weight in enumerate(table) if weight}
        for name, table in models.load_models().items()
        if codecs.lookup(name.partition("/")[2]).name in ENCODINGS.keys() - {"utf-8"}
    }
    write_model_artifacts(kept, folder / "models.bin")
    # These weigh each pair of bytes. With the originals, the browser decides as the command does.
    for name in ("idf.bin", "confusion.bin"):
        (folder / name).write_bytes(Path(models.__file__).with_name(name).read_bytes())
