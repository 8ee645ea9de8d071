"""Bytes in, a Table out."""
