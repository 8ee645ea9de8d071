"""promptfoo's results as a Table. Each provider with each prompt is a model."""

import json
from collections import Counter
from collections.abc import Hashable

from pycore.results.messages import NoTableError
from pycore.results.read.json_text import Record
from pycore.results.read.table import NOT_SCORED, Schema, Table, table_of
from pycore.results.read.tool_logs import CORRECT, WRONG, invalid, plain_fields, schema_checked
from pycore.results.roles import Roles

# Its ResultFailureReason, where the provider gave no output to test.
ERROR = 2
LONGEST_NAME = 60


def is_promptfoo_result(record: object) -> bool:
    return (
        type(record) is dict
        and {"provider", "prompt", "success", "vars"} <= record.keys()
        and type(record["prompt"]) is dict
    )


def promptfoo_table(results: list[Record]) -> Table:
    with schema_checked("promptfoo"):
        # It logs them as they finish.
        results = sorted(
            results, key=lambda each: (each.get("testIdx", 0), each.get("promptIdx", 0))
        )
        tests = [each.get("testCase") or {} for each in results]
        cells: dict[str, list[Hashable]] = {
            "test": _test_names(results, tests),
            "model": _model_names(results),
            "verdict": list(map(_verdict, results)),
        }
        if not {CORRECT, WRONG} & set(cells["verdict"]) and NOT_SCORED in cells["verdict"]:
            raise NoTableError("These promptfoo tests have no assertions, so nothing was marked.")
        roles = Roles(item=("test",), model=("model",), verdict=("verdict",))
        named = plain_fields("score.", [each.get("namedScores") or {} for each in results])
        cells |= {"score": [each.get("score") for each in results]} | named
        cells |= plain_fields("metadata.", [test.get("metadata") or {} for test in tests])
        cells |= plain_fields("vars.", [each["vars"] for each in results])
        return table_of(cells, "result", Schema("promptfoo", roles.plus("score", *named)))


def _verdict(result: Record) -> str:
    grading = result.get("gradingResult")
    # A failed assertion has an `error` too, but it was graded.
    if result.get("failureReason") == ERROR or (result.get("error") and not grading):
        return invalid(result.get("error") or "no output")
    if grading and grading.get("reason") == "No assertions":
        return NOT_SCORED
    return CORRECT if result["success"] else WRONG


def _test_names(results: list[Record], tests: list[Record]) -> list[Hashable]:
    """Each repeat has an index of its own, so a test is known by what it asks and asserts."""
    return [
        json.dumps(
            [
                {
                    k: v
                    for k, v in result["vars"].items()
                    if not k.startswith("_") and k != "sessionId"
                }
            ]
            + [test[key] for key in ("assert", "description") if test.get(key)],
            sort_keys=True,
        )
        for result, test in zip(results, tests, strict=True)
    ]


def _model_names(results: list[Record]) -> list[Hashable]:
    keys = [
        (
            each["provider"].get("label") or each["provider"]["id"],
            each["prompt"].get("label") or each["prompt"].get("display") or "",
            each.get("promptIdx"),
        )
        for each in results
    ]
    columns = list(dict.fromkeys(keys))
    has_prompts = len({prompt for _, prompt, _ in columns}) > 1
    names = [
        f"{provider} / {' '.join(prompt.split())[:LONGEST_NAME]}" if has_prompts else provider
        for provider, prompt, _ in columns
    ]
    # One provider can be listed twice with other settings, and two prompts can begin alike.
    uses = Counter(name.casefold() for name in names)
    distinct = {
        key: name if uses[name.casefold()] == 1 else f"{name} ({number})"
        for number, (key, name) in enumerate(zip(columns, names, strict=True), 1)
    }
    return [distinct[key] for key in keys]
