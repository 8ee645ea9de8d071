"""A lesson folder becomes checked content."""
