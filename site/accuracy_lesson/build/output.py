"""Write a build, replacing or removing only what an earlier build wrote."""

import shutil
from pathlib import Path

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
    for left_by_a_killed_build in out.glob(".draft-????????"):
        shutil.rmtree(left_by_a_killed_build)
    drafts = out / ".draft-building"
    drafts.mkdir()
    try:
        for index, content in enumerate(files.values()):
            (drafts / str(index)).write_bytes(content)
        # Listed before they move, so that an interrupted build still knows its own files.
        manifest.write_text("\n".join(sorted(earlier | files.keys())), "utf-8")
        for index, name in enumerate(files):
            (drafts / str(index)).replace(out / name)
    finally:
        shutil.rmtree(drafts)
    # A package from an earlier build would no longer match the rest.
    for path in (*(out / "assets").iterdir(), *out.glob("*.zip")):
        if path.relative_to(out).as_posix() in earlier - files.keys():
            path.unlink()
    manifest.write_text("\n".join(sorted(files)), "utf-8")
