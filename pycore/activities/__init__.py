"""Each activity's module, with its template beside it."""
