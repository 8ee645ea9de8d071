"""Text in and out: numbers as people type them, as the lesson words them, and Jinja."""
