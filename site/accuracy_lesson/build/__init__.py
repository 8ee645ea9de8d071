"""Content becomes the hosted site and the single file."""
