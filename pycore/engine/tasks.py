"""When a task is done, and what it found."""

from pycore.content.lesson import Task
from pycore.engine.activity import Activity
from pycore.engine.state import Finding, State
from pycore.text.wording import tag


def judged[Memory](activity: Activity[Memory], state: State[Memory]) -> State[Memory]:
    """Only settled values count, and only with their final numbers, which the finding quotes."""
    is_passing = state.unsettled and state.done_before_pause is None
    open_tasks = [task for task in activity.step.tasks if task.goal not in state.findings]
    if is_passing or not open_tasks or state.typed != state.last_good:
        return state
    met = activity.goals(activity.values(state))
    for task in open_tasks:
        if met[task.goal] and not activity.has_more(state):
            findings = state.findings | {task.goal: finding(activity, state, task)}
            state = state._replace(findings=findings, pinned=task.goal)
    return state


def finding[Memory](activity: Activity[Memory], state: State[Memory], task: Task) -> Finding:
    values = activity.values(state)
    found = activity.prose.render(task.found, activity.view(values, state)._asdict())
    return Finding(state.last_good, f"{found} {tag(activity.provenance(task.goal, values))}")


def with_solution[Memory](
    activity: Activity[Memory], state: State[Memory], goal: str
) -> State[Memory]:
    """On top of what earlier tasks did, where it works there."""
    built_on = state.typing({key: str(each) for key, each in activity.solution(goal).items()})
    values, problems = activity.form.read(built_on.typed)
    is_met = not problems and activity.goals(values).get(goal)
    return built_on if is_met else state.typing(activity.solved_texts(goal))


def taken_back[Memory](
    activity: Activity[Memory], state: State[Memory], goal: str
) -> State[Memory]:
    findings = {key: each for key, each in state.findings.items() if key != goal}
    typed = [activity.form.defaults, *(each.inputs for each in findings.values())][-1]
    return state._replace(findings=findings, typed=typed)
