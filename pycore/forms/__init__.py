"""What users type: reading it, declaring it, and the state that it leaves."""
