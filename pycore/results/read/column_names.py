"""What a column's name suggests about its role."""

import re
from functools import lru_cache


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Any one word of the name is enough.
REFERENCE = _set("reference ref gold golden truth true groundtruth gt expected actual")
DECISION = _set("decision pred preds predicted prediction predictions guess yhat")
WEAK_REFERENCE = _set("label labels target class y key solution")
WEAK_DECISION = _set("answer output response choice")
OUTCOME = _set("outcome correct passed pass success ok solved resolved match acc accuracy em")
SCORE = _set("score scores rubric rating grade mark marks points f1 bleu rouge reward")
STRATUM = _set(
    "stratum strata group subgroup category topic subject domain language lang level "
    "difficulty split subset slice segment"
)
# A word that makes the column about an answer, and not the answer itself.
ABOUT = _set(
    "hash time ms seconds latency prob probability proba confidence conf length len tokens "
    "explanation reasoning rationale cost logit logits logprob"
)
# The whole name, with its words joined.
ITEM = _set(
    "id item itemid question questionid qid case caseid doc docid idx sampleid exampleid "
    "instanceid problem problemid prompt promptid taskid uid uuid"
)
REPLICATE = _set(
    "replicate replication rep repeat repetition run trial attempt seed epoch iteration"
)
# Each may be an item, but may as well be a kind of item.
MAYBE_ITEM = _set(
    "task image img file filename path text input sentence query sample student participant patient"
)
MODEL = _set(
    "model models modell modèle modelo system llm classifier engine agent checkpoint method "
    "algorithm approach"
)
TALLY = _set("count freq frequency n")
PACK = _set("pack")
SUFFIXES = ("", "id", "idx", "index", "name", "no", "num", "number", "version")


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """`doc.trueLabel` has the words doc, true and label."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    return tuple(re.findall(r"[^\W_]+", spaced.casefold()))


def mentions(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(name)) and ABOUT.isdisjoint(words(name))


def is_called(name: str, vocabulary: frozenset[str]) -> bool:
    """The last part of the name is one of these, perhaps with an ending such as `_id`."""
    whole = "".join(words(name.rpartition(".")[2]))
    return any(whole.endswith(end) and whole.removesuffix(end) in vocabulary for end in SUFFIXES)


def is_known_name(name: str) -> bool:
    by_word = REFERENCE | DECISION | WEAK_REFERENCE | WEAK_DECISION | OUTCOME | SCORE | STRATUM
    is_short = len(words(name)) <= 4
    return is_short and (mentions(name, by_word) or is_called(name, ITEM | REPLICATE | MODEL))


def short_name(name: str) -> str:
    """An item record's `outcome.passed` is the metric `passed`, and `stratum.rung` is `rung`."""
    return re.sub(r"^(outcome|score|stratum)\.(?=.)", "", name)
