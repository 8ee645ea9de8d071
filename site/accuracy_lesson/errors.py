class BuildError(Exception):
    """A failure that the user can mend. The command prints its message and no traceback."""
