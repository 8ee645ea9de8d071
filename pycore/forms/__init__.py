"""What users type: declaring it, and reading it."""
