"""The lesson in a real browser, watched for errors and for outside requests."""

from contextlib import contextmanager

import pytest

WASM = "**/pyodide.asm.wasm.*"
BOTH_WAYS = pytest.mark.parametrize("lesson", ["hosted", "file"], indirect=True)


class LessonPage:
    def __init__(self, browser, address, **options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        defaults["service_workers"] = "block"
        self.address = address
        self.context = browser.new_context(
            offline=address.startswith("file:"), **defaults | options
        )
        self.page = self.context.new_page()
        self.faults, self.other_sites = [], []
        self.page.on("pageerror", self.faults.append)
        self.context.on("console", self._hear)
        self.context.on("request", self._watch)

    def _watch(self, request):
        if not request.url.startswith((self.address, *self.other_sites, "data:", "blob:")):
            self.faults.append(request.url)

    def _hear(self, message):
        if "Traceback" in message.text:
            self.faults.append(message.text)

    def close(self):
        self.context.close()
        assert not self.faults, self.faults

    def open(self, link=""):
        self.page.goto(self.address + link)
        return self

    def ready(self, status="ready"):
        self.page.wait_for_function(
            f"document.documentElement.dataset.python === '{status}'", polling=10
        )
        return self

    def go(self, link):
        """Follow a link within the page, and wait for its answer."""
        self.page.evaluate(
            """link => new Promise(done => {
                addEventListener("hashchange", done, { once: true });
                if (location.hash === `#${link}`) done(); else location.hash = link;
            })""",
            link,
        )
        return self.settle()

    def settle(self):
        self.page.wait_for_function("!document.querySelector('[aria-busy=true]')", polling=5)
        return self

    @property
    def part(self):
        """The scene or whole figure on show."""
        return self.page.locator(".step.current .part.current")

    def find(self, selector):
        return self.part.locator(selector)

    def field(self, name):
        return self.find(f':is(input, textarea)[name="{name}"]')

    def type(self, name, text, *, finish=True):
        """Finished as leaving the field would finish it, but the focus stays."""
        self.field(name).select_text()
        self.page.keyboard.press("Delete")
        self.page.keyboard.type(text)
        if finish:
            self.field(name).dispatch_event("change")
        return self.settle()

    def press(self, label):
        self.part.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    def edit(self, part):
        """Open a part of the editor, wherever it is folded away."""
        self.go("make-it-mine")
        self.find(".editor-parts details").evaluate_all("all => all.map(each => each.open = true)")
        return self.press(part)

    def click(self, label):
        """A button outside the step."""
        self.page.get_by_role("button", name=label, exact=True).last.click()
        return self.settle()

    def tab_to(self, locator):
        for _ in range(40):
            self.page.keyboard.press("Tab")
            if locator.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("Tab never reached the control")

    @contextmanager
    def python_held_back(self):
        held = []
        self.context.route(WASM, lambda route: held.append(route))
        yield
        self.ready("loading")
        while not held:
            self.page.wait_for_timeout(20)
        held[0].continue_()
        self.context.unroute(WASM)

    def reload(self):
        self.page.reload()
        return self.ready().settle()

    def rate(self, metric):
        return self.find(f'[data-metric="{metric}"] .value')
