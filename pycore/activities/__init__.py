"""One module and one template an activity, both found by the step's name."""

from importlib import import_module

from pycore.engine.activity import Activity


def activity_class(name: str) -> type[Activity]:
    """`repeated-samples` is the class RepeatedSamples in repeated_samples.py."""
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    found: type[Activity] = getattr(module, name.title().replace("-", ""))
    return found
