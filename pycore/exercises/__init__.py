"""Functions for a student to write. Only the sandbox's own worker ever runs their code."""
