"""Which columns play which role."""

from typing import NamedTuple

Names = tuple[str, ...]


class Roles(NamedTuple):
    """Each field is a role, and holds the names of its columns."""

    reference: Names = ()
    decision: Names = ()
    # Each row is correct, wrong, or anything else, which is invalid.
    verdict: Names = ()
    outcome: Names = ()
    score: Names = ()
    item: Names = ()
    replicate: Names = ()
    model: Names = ()
    pack: Names = ()
    by: Names = ()
    # How many cases a row stands for.
    weight: Names = ()
    # In a table of totals.
    correct: Names = ()
    wrong: Names = ()
    valid: Names = ()
    invalid: Names = ()
    total: Names = ()
    ignore: Names = ()

    @property
    def used(self) -> set[str]:
        return {name for names in self for name in names}

    @property
    def responses(self) -> Names:
        return self.decision + self.verdict + self.outcome + self.score

    @property
    def measured(self) -> Names:
        return self.reference + self.responses + self.correct

    @property
    def unpooled(self) -> Names:
        return self.model + self.pack

    def plus(self, role: str, *names: str) -> Roles:
        return self._replace(**{role: tuple(dict.fromkeys(getattr(self, role) + names))})

    def without(self, *dropped: str) -> Roles:
        return Roles(*(tuple(each for each in names if each not in dropped) for names in self))


# The option that gives each role. A record's own `count` method rules that name out for a field.
ROLE_OF_OPTION = {"count" if role == "weight" else role: role for role in Roles._fields}
