"""A Report in; text, JSON, CSV, figures and links out."""
