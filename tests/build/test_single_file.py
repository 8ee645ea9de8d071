"""The single file's size, and the text that holds its bytes."""

import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import accuracy_lesson
from accuracy_lesson.build.node import run
from accuracy_lesson.build.packing import packed

PACKING = Path(accuracy_lesson.__file__).with_name("web") / "scripts/packing.js"


def test_it_is_under_seven_and_a_half_megabytes(site):
    assert (site / "accuracy-lesson.html").stat().st_size < 7_500_000


@given(st.binary())
def test_packed_text_holds_nothing_that_html_would_change(content):
    assert not set(packed(content + b"</script>\r\n\0\x80\x8d\xbc")) & set("<\r\0")


def test_the_page_unpacks_what_the_build_packs_and_packs_alike(tmp_path):
    every = bytes(range(256))
    contents = [every[::-1][:length] for length in range(17)] + [every * 7]
    (tmp_path / "packing.mjs").write_bytes(PACKING.read_bytes())
    (tmp_path / "check.mjs").write_text(
        f"""import {{ pack, unpack }} from "./packing.mjs";
        const bytes = {json.dumps([*map(packed, contents)])}.map(unpack);
        console.log(JSON.stringify(bytes.map((each) => [[...each], pack(each)])));"""
    )
    found = json.loads(run("node", "check.mjs", cwd=tmp_path, purpose="unpack"))
    assert found == [[list(content), packed(content)] for content in contents]
