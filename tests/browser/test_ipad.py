"""iPhones and iPads must not meet Pyodide's WebAssembly GC. Here a worker that meets it dies."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.exercises.written import RATES
from tests.results.files import CLEAN, workbook

MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.3 Safari/605.1.15"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 CriOS/133 Mobile"
)
DEVICES = {"iPhone": {"user_agent": IPHONE}, "iPad": {"user_agent": MAC, "has_touch": True}}
# From a file, each worker's source is in its address.
CRASHES_ON_GC = """
  const fault = `WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(real, [bytes]) {
    if (new TextDecoder().decode(bytes).includes("trampoline_call")) {
      postMessage({ failure: "crashed on GC" });
      close();
    }
    return new real(bytes);
  } });`;
  window.Worker = class extends Worker {
    constructor(address, options) {
      super(address.replace(",", `,${encodeURIComponent(fault)}`), options);
    }
  };"""


def opened(visit, link, **device):
    lesson = visit("file", **device)
    lesson.context.add_init_script(CRASHES_ON_GC)
    return lesson.open(link)


def test_a_mac_takes_the_usual_path(visit):
    lesson = opened(visit, "", user_agent=MAC).ready("failed")
    expect(lesson.page.locator("#failure")).to_contain_text("crashed on GC")


@pytest.mark.parametrize("device", DEVICES)
def test_the_lesson_a_workbook_and_a_students_code_run_without_it(visit, device):
    lesson = (
        opened(visit, "#explore/denominators", **DEVICES[device]).ready().type("correct", "240")
    )
    expect(lesson.rate("primary_accuracy")).to_contain_text("80.00%")
    file = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": workbook(Data=CLEAN)}
    lesson.go("results").find("[type=file]").set_input_files(file)
    expect(lesson.find("[data-counts]")).to_contain_text("2 correct, 3 valid, 4 assigned")
    for code, said in ((f"def f(): f()\nf()\n{RATES}", "itself|[Rr]ecursion"), (RATES, "Right")):
        lesson.go(f"python?{urlencode({'rates': code})}").press("Run")
        expect(lesson.find(".feedback")).to_contain_text(re.compile(said))
