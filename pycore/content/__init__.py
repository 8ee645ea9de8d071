"""The lesson as data, its prose, and the rules that the data must keep."""
