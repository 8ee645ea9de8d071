"""A user's own results: one reader and one analysis, for the page and for the command.

The browser fetches this package, and the file libraries, only when a file is opened.
"""
