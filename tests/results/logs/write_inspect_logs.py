"""Write the Inspect logs in this folder. It needs `pip install inspect-ai`, and no network."""

from pathlib import Path
from tempfile import TemporaryDirectory

from inspect_ai import Epochs, Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import write_eval_log
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Score, accuracy, match, mean, scorer
from inspect_ai.solver import solver

HERE = Path(__file__).parent
# What the model says of each word, in each epoch. With None, the sample fails.
SAID = {
    "cat": ("cat", "cat"),
    "dog": ("dog", "dog"),
    "fox": ("fox", "fox"),
    "heron": ("heron", "crane"),
    "otter": ("seal", "seal"),
    "zebra": (None, None),
}


@solver
def scripted():
    async def solve(state, generate):
        if (said := SAID[state.sample_id][state.epoch - 1]) is None:
            raise RuntimeError("the provider hung up")
        state.output = ModelOutput.from_content("mockllm/model", said)
        return state

    return solve


def marking(name, metrics, values):
    @scorer(metrics=metrics, name=name)
    def made():
        async def score(state, target):
            value = values[list(SAID).index(state.sample_id)]
            return Score.unscored(reason="grader_failed") if value is None else Score(value=value)

        return score

    return made()


def write(names, scorers, epochs):
    samples = [
        Sample(
            id=word, input=word, target=word, metadata={"length": "long" if word[3:] else "short"}
        )
        for word in SAID
    ]
    task = Task(
        samples, solver=scripted(), scorer=scorers, epochs=epochs, fail_on_error=False, name="echo"
    )
    with TemporaryDirectory() as scratch:
        (log,) = eval(task, model="mockllm/model", log_dir=scratch, display="none")
        # These hold the paths of the machine that ran it, and nothing that is read.
        log.eval.revision = log.eval.task_file = None
        for sample in log.samples:
            sample.events = []
            if sample.error:
                sample.error.traceback = sample.error.traceback_ansi = ""
        for name in names:
            write_eval_log(log, HERE / name)


write(["inspect.eval", "inspect.json"], match(), 2)
write(["inspect-best-of-two.eval"], match(), Epochs(2, "max"))
write(["inspect-no-answer.eval"], marking("judge", [accuracy()], ["C", "C", "N", "I", None]), 1)
parts = [{"tone": mark, "facts": "C"} for mark in "CIICC"]
several = [
    marking("partial", [accuracy()], "CPPIN"),
    marking("rubric", [mean()], [5, 4, 4, 2, 1]),
    marking("parts", {"*": [accuracy()]}, parts),
]
write(["inspect-scorers.eval"], several, 1)
