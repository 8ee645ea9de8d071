"""Write a build, replacing or removing only what an earlier build wrote."""

from pathlib import Path
from tempfile import TemporaryDirectory

from accuracy_lesson.errors import BuildError

MANIFEST = ".accuracy-lesson-files"


def write_site(files: dict[str, bytes], out: Path) -> None:
    manifest = out / MANIFEST
    earlier = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    for name, content in files.items():
        path = out / name
        if name not in earlier and path.exists() and path.read_bytes() != content:
            raise BuildError(
                f"{path} exists, and no build wrote it. Move it, or choose another --out folder."
            )
    (out / "assets").mkdir(parents=True, exist_ok=True)
    # All is written aside first, so that a full disk leaves the last build whole.
    with TemporaryDirectory(prefix=".draft-", dir=out) as drafts:
        for index, content in enumerate(files.values()):
            Path(drafts, str(index)).write_bytes(content)
        # Listed before they move, so that an interrupted build still knows its own files.
        manifest.write_text("\n".join(sorted(earlier | files.keys())), "utf-8")
        for index, name in enumerate(files):
            Path(drafts, str(index)).replace(out / name)
    for path in (out / "assets").iterdir():
        if f"assets/{path.name}" in earlier - files.keys():
            path.unlink()
    manifest.write_text("\n".join(sorted(files)), "utf-8")
