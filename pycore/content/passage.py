"""How the lesson's data points at its words. The build compiles each passage to a template."""

# The name of a template that holds a passage of the lesson's prose.
Text = str
# The name of a template that says nothing, and sets each key of a table to its value.
Table = str
# A passage in an instructor's own words: HTML, then a blank's Text, then HTML, and so on.
Words = tuple[str, ...]
