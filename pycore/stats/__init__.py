"""Counts in, Estimates out, on the standard library alone."""
