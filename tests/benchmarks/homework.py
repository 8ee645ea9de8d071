"""How long a class report takes, in the command and in the page."""

import subprocess
import sys
import time
from zipfile import ZIP_DEFLATED, ZipFile

from accuracy_lesson.authoring.lesson_folder import bundled_folder, read_lesson
from tests.benchmarks.answers import open_ready
from tests.homework.device import EVERYTHING, class_files, edits

HOMEWORKS = {"Check": "", "everything": edits(EVERYTHING)}
SIZES = (500, 5000)
COPY = '<body data-edits="{}" data-lesson="{}">'


def classes(folder):
    """Each class's name, and the paths to give."""
    app = read_lesson(bundled_folder()).app()
    for homework, record in HOMEWORKS.items():
        edition = app.edition(record, None)
        (copy := folder / f"{homework}.html").write_text(
            COPY.format(record.replace('"', "&#34;"), edition.id)
        )
        for size in SIZES:
            files = class_files(edition, size, seed=size)
            with ZipFile(zipped := folder / f"{homework} {size}.zip", "w", ZIP_DEFLATED) as archive:
                for name, text in files.items():
                    archive.writestr(name, text)
            yield f"{size:,} students, {homework}, a zip", [zipped, copy]
            if not record:
                ZipFile(zipped).extractall(loose := folder / f"{size} files")
                yield f"{size:,} students, {homework}, files", sorted(loose.iterdir())


def report_times(browser, addresses, folder):
    print(f"Seconds until the report is on show: the command, {', '.join(addresses)}")
    for name, paths in classes(folder):
        start = time.perf_counter()
        command = [sys.executable, "-m", "accuracy_lesson", "report"]
        given = [paths[0].parent] if paths[2:] else paths
        subprocess.run([*command, *given], check=True, capture_output=True)
        times = [time.perf_counter() - start]
        for address in addresses.values():
            page = open_ready(browser, f"{address}#report")
            page.wait_for_selector('.current [aria-busy="false"]')
            start = time.perf_counter()
            page.set_input_files("#report-file", paths, timeout=0)
            page.wait_for_selector(".students", timeout=0)
            times.append(time.perf_counter() - start)
            page.close()
        print(f"  {name:40}" + "".join(f"{each:6.1f}" for each in times))
