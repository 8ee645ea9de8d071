"""A student's work across the whole lesson: handed in, carried to another device, and marked."""
