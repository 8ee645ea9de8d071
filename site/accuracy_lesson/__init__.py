"""The generator: it turns a lesson folder into a static site and a single file."""
