"""What the editor remembers besides its fields."""

from typing import NamedTuple

from pycore.content.homework import Audience
from pycore.editing.form import STORY
from pycore.homework.package import PACKAGE_NAME

FILE_NAMES: dict[Audience, str] = {
    "": "my-accuracy-lesson.html",
    "students": "accuracy-lesson-for-students.html",
    "course": PACKAGE_NAME,
}


class Memory(NamedTuple):
    part: str = STORY
    saved: bool = False
    # That of the copies saved from this draft, so that students' progress carries over.
    # Until the first is saved it is the page's own, or after Undo all, blank.
    copy_id: str | None = None
    # Who the last one was saved for.
    audience: Audience = ""
    # Those on show, in the parts for words and for questions.
    scene: str = ""
    question: int = 0
