"""The hosted site with no network, and when a new build replaces it."""

import shutil

from playwright.sync_api import expect

from accuracy_lesson.commands.cli import main
from tests.browser.hosting import hosted


def stored(lesson):
    expect(lesson.page.locator("#works-offline")).to_be_visible()
    return lesson


def test_after_one_visit_all_of_it_works_with_the_host_gone(visit, site, tmp_path):
    lesson = visit(service_workers="allow")
    with hosted(site) as lesson.address:
        stored(lesson.open().ready())
    with hosted(tmp_path / "gone", int(lesson.address.split(":")[-1].strip("/"))):
        assert lesson.page.request.get(lesson.address).status == 404
        expect(lesson.reload().page.locator("#start")).to_be_visible()
    lesson.page = lesson.context.new_page()
    lesson.context.new_cdp_session(lesson.page).send("Network.clearBrowserCache")
    lesson.open("index.html?from=course#denominators?correct=150").ready()
    expect(lesson.rate("primary_accuracy")).to_contain_text("50.00%")
    expect(lesson.go("results").press("Try an example").find(".analysis").first).to_be_visible()
    with lesson.page.expect_download():
        lesson.go("make-it-mine").press("Save a copy")


def test_a_new_build_is_picked_up_whole_or_not_at_all(visit, site, lessons, tmp_path):
    data = lessons / "lesson.toml"
    data.write_text(data.read_text("utf-8").replace("correct = 250,", "correct = 150,"), "utf-8")
    out = shutil.copytree(site, tmp_path / "site")
    lesson = visit(service_workers="allow")
    # Resolves once the browser has tried the host's service worker, and taken or refused it.
    update = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!/activated|redundant/.test(worker.state)) {
            await new Promise(done => setTimeout(done, 20));
        }
    }"""

    def shows(count):
        """The page's own number, and then the one in its Python."""
        expect(lesson.field("correct")).to_have_value(count)
        expect(lesson.type("correct", "1").press("Reset").field("correct")).to_have_value(count)

    with hosted(out) as lesson.address:
        stored(lesson.open("#explore/denominators").ready())
        assert main(["build", "--lessons", str(lessons), "--out", str(out)]) == 0
        library = next(out.glob("assets/library.*"))
        whole = library.read_bytes()
        library.write_bytes(whole[:1000])  # An upload that has not finished.
        lesson.page.evaluate(update)
        lesson.context.set_offline(True)
    port = int(lesson.address.split(":")[-1].strip("/"))
    lesson.reload()
    shows("250")

    library.write_bytes(whole)
    lesson.context.set_offline(False)
    with hosted(out, port):
        lesson.page.evaluate(update)
        # The page that is open still gets its own build's files, which the host no longer has.
        expect(lesson.go("results").press("Try an example").find(".analysis").first).to_be_visible()
        lesson.go("explore/denominators")
    lesson.reload()
    shows("150")
