"""The page's fonts, cut down to what it can show."""

import re
from collections.abc import Iterable
from html import unescape
from pathlib import Path

from accuracy_lesson.build.cache import cached_folder

VARIABLE_FONT = "@fontsource-variable/{0}/files/{0}-latin-wght-normal.woff2"
TEXT_FONTS = {
    "sans.woff2": VARIABLE_FONT.format("source-sans-3"),
    "serif.woff2": VARIABLE_FONT.format("source-serif-4"),
}
MATHS_FONT = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2"
# Live numbers, the root sign, and the italic letters that a browser puts for Latin and Greek ones.
ALWAYS_IN_MATHS = {
    *range(0x20, 0x7F),
    *map(ord, "−√\N{PLANCK CONSTANT}"),
    *range(0x1D434, 0x1D468),
    *range(0x1D6E2, 0x1D71C),
}


def font_files(modules: Path, passages: Iterable[str]) -> dict[str, bytes]:
    formulas = re.findall(r"<math.*?</math>", "".join(passages), re.DOTALL)
    characters = sorted(ALWAYS_IN_MATHS | set(map(ord, unescape("".join(formulas)))))

    def subset(folder: Path) -> None:
        from fontTools.subset import main  # Slow to import, and seldom needed.

        unicodes = ",".join(f"{code:x}" for code in characters)
        options = ["--flavor=woff2", "--no-hinting", "--layout-features=ssty,kern"]
        output = f"--output-file={folder / 'math.woff2'}"
        main([str(modules / MATHS_FONT), f"--unicodes={unicodes}", output, *options])

    inputs = [(modules / MATHS_FONT).read_bytes(), Path(__file__).read_bytes(), b"%a" % characters]
    maths = cached_folder("font", inputs, subset) / "math.woff2"
    fonts = {name: modules / path for name, path in TEXT_FONTS.items()} | {maths.name: maths}
    return {name: path.read_bytes() for name, path in fonts.items()}
