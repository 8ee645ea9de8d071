"""A page for students as a SCORM 1.2 package."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pycore.engine.edition import Edition

PACKAGE_NAME = "accuracy-lesson-scorm.zip"
MANIFEST = "imsmanifest.xml"
PAGE = "index.html"


def package(edition: Edition, page: bytes) -> bytes:
    manifest = edition.environment.get_template("page/manifest.html").render(
        id=edition.id.replace("/", "-"), title=edition.lesson.title[:200], page=PAGE
    )
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, data in ((MANIFEST, manifest.encode()), (PAGE, page)):
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return content.getvalue()
