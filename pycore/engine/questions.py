"""Questions whose every wrong answer gets its own explanation. Any step can have them."""

from pycore.content.lesson import Question
from pycore.content.marking import Answer, handed_in, own_answer
from pycore.engine.activity import Activity
from pycore.engine.state import Event, State


def answer_to[Memory](question: Question, state: State[Memory]) -> Answer:
    return own_answer(state.answers, question.id, question.stamp)


def with_answer[Memory](state: State[Memory], question: Question, answer: Answer) -> State[Memory]:
    return state._replace(answers=state.answers | {question.id: answer})


def answered[Memory](state: State[Memory], question: Question, event: Event) -> State[Memory]:
    """An answer is judged when it is handed in, not while it is being typed."""
    answer = answer_to(question, state)
    if event.kind in ("edit", "paste") or not question.otherwise:
        answer = answer._replace(typed=event.value)
    if event.kind in ("press", "enter"):
        answer = handed_in(question, answer)
    return with_answer(state, question, answer)


def predicted[Memory](
    activity: Activity[Memory], state: State[Memory], option: str
) -> State[Memory]:
    """A prediction can change until the first task settles it."""
    if (question := activity.prediction) is None:
        return state
    answer, settling = answer_to(question, state), activity.step.tasks[0].goal
    if settling in state.findings:
        state, option = state._replace(pinned=settling), answer.typed or option
    return with_answer(state, question, answer._replace(typed=option))
