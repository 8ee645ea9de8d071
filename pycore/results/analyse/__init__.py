"""A reading in, a Report out."""
