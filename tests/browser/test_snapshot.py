"""A later visit loads Python's memory from the offline copy."""

import json

import pytest
from playwright.sync_api import expect

from tests.activities.student import ACTIVITIES, random_use
from tests.results.files import CLEAN, workbook

WITH_SNAPSHOT = """async (act) => {
  for (let tries = 0; tries < 500; tries++) {
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      const key = (await cache.keys()).find(({ url }) => url.endsWith(".snapshot"));
      const text = key && (await (await cache.match(key)).text());
      if (!text || text === "spoiled") continue;
      return new Function("cache", "key", "text", act)(cache, key, text);
    }
    await new Promise((done) => setTimeout(done, 50));
  }
  throw new Error("No snapshot was stored");
}"""


@pytest.fixture
def visited(visit):
    lesson = visit(service_workers="allow")
    with lesson.python_held_back():
        lesson.open("#hand-in").field("name").fill("Zebulon")
    expect(lesson.ready().settle().field("name")).to_have_value("Zebulon")
    holds = 'return ["Wilson", "Zebulon"].map((word) => text.includes(word))'
    assert lesson.page.evaluate(WITH_SNAPSHOT, holds) == [True, False]
    return lesson


def test_it_answers_exactly_as_cpython_does_and_reads_a_workbook(visited, app):
    lesson = visited.reload()
    for activity in [name for name in ACTIVITIES if name != "results"]:
        for student in random_use(app, activity, seed=3, moves=5):
            answer = lesson.page.evaluate(
                "async request => JSON.stringify(await python.ask(JSON.parse(request), true))",
                student.request,
            )
            assert json.loads(answer) == student.reply
    file = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": workbook(Data=CLEAN)}
    lesson.go("results").find("[type=file]").set_input_files(file)
    expect(lesson.find("[data-counts]")).to_contain_text("2 correct, 3 valid, 4 assigned")


def test_a_spoiled_one_is_reported_and_a_retry_replaces_it(visited):
    page = visited.page
    page.evaluate(WITH_SNAPSHOT, 'return cache.put(key, new Response("spoiled"))')
    page.reload()
    visited.ready("failed").click("Try again")
    expect(page.locator("#failure")).to_be_hidden()
    visited.ready().page.evaluate(WITH_SNAPSHOT, "")
    visited.reload().go("denominators?correct=150")
    expect(visited.rate("primary_accuracy")).to_contain_text("50.00%")
