"""A figure's calculation, written out for other tools with the numbers on show."""
