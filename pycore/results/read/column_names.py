"""What a column's name suggests about its role."""

import re
from collections.abc import Iterable
from functools import lru_cache


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Any one word of the name is enough.
REFERENCE = _set("reference references ref gold golden truth true groundtruth gt expected actual")
DECISION = _set("decision pred preds predicted prediction predictions guess yhat")
WEAK_REFERENCE = _set("label labels target targets class y key solution")
WEAK_DECISION = _set("answer answers output response choice completion generation")
OUTCOME = _set("outcome correct right passed pass success ok solved resolved match acc accuracy em")
SCORE = _set("score scores rubric rating grade mark marks points f1 bleu rouge reward")
PROBABILITY = _set("p pr prob probs proba probability probabilities logit logits risk")
STRATUM = _set(
    "stratum strata group subgroup category topic subject domain language lang level "
    "difficulty split subset slice segment"
)
MODEL = _set(
    "model models modell modèle modelo system llm classifier engine agent checkpoint method "
    "algorithm approach backbone architecture estimator"
)
# A word that makes the column about an answer, and not the answer itself.
ABOUT = _set(
    "hash time ms seconds latency prob probs probability proba confidence conf length len tokens "
    "explanation reasoning rationale cost logit logits logprob logprobs start"
)
# The whole name, with its words joined.
QUESTION = _set("question problem prompt text input sentence query")
ITEM = _set(
    "id item itemid question questionid qid case caseid doc docid idx sampleid exampleid "
    "instanceid problem problemid prompt promptid taskid uid uuid"
)
REPLICATE = _set(
    "replicate replication rep repeat repetition run trial attempt seed epoch iteration"
)
# Each may be an item, but may as well be a kind of item.
MAYBE_ITEM = QUESTION | _set("task image img file filename path sample student participant patient")
TALLY = _set("count counts freq frequency n cases")
PACK = _set("pack")
SUFFIXES = ("", "id", "idx", "index", "name", "no", "num", "number", "version")
# In a table of totals, after any word such as "number" is taken off.
TOTALS = {
    "correct": _set("correct right passed pass passes successes solved resolved hits k"),
    "wrong": _set("wrong incorrect failed fail failures misses"),
    "valid": _set("valid answered"),
    "invalid": _set("invalid unanswered skipped refused"),
    "total": _set("total assigned n count cases items questions samples trials attempts outof"),
}
NUMBER_OF = _set("n no nb num number of count total answers responses questions cases items tests")


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """`doc.trueLabel2` has the words doc, true, label and 2, but `f1` is one word."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z]{3})(?=\d)", " ", name[:200])
    return tuple(re.findall(r"[^\W_]+", spaced.casefold()))


def has_word(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def mentions(name: str, vocabulary: frozenset[str]) -> bool:
    return has_word(name, vocabulary) and not has_word(name, ABOUT)


def is_called(name: str, vocabulary: frozenset[str]) -> bool:
    """The last part of the name is one of these, perhaps with an ending such as `_id`."""
    path, _, last = name.rpartition(".")
    whole = "".join(words(last))
    return ABOUT.isdisjoint(words(path)) and any(
        whole.endswith(end) and whole.removesuffix(end) in vocabulary for end in SUFFIXES
    )


def called(names: Iterable[str], vocabulary: frozenset[str]) -> list[str]:
    return [name for name in names if is_called(name, vocabulary)]


def counts_of(name: str) -> str:
    """Which of the TOTALS the name stands for, if any."""
    parts = words(name.rpartition(".")[2])
    rest = "".join(word for word in parts if word not in NUMBER_OF)
    wholes = ("".join(parts), rest) if rest else parts
    return next((role for role, names in TOTALS.items() if names.intersection(wholes)), "")


def is_known_name(name: str) -> bool:
    by_word = REFERENCE | DECISION | WEAK_REFERENCE | WEAK_DECISION | OUTCOME | SCORE | STRATUM
    is_short = len(words(name)) <= 4
    return is_short and (mentions(name, by_word) or is_called(name, ITEM | REPLICATE | MODEL))


def could_play_a_part(name: str) -> bool:
    return is_known_name(name) or mentions(name, MODEL) or is_called(name, TALLY | PACK)


def short_name(name: str) -> str:
    """An item record's `outcome.passed` is the metric `passed`, and `stratum.rung` is `rung`."""
    return re.sub(r"^(outcome|score|stratum|metadata)\.(?=.)|^\((file)\)$", r"\2", name)


def is_right_answer(name: str) -> bool:
    phrase = " ".join(words(name.rpartition(".")[2]))
    return bool(re.fullmatch("(correct|right) (answers?|option|choice)", phrase))
