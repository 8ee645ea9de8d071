"""A class's hand-in files become what to teach again, and a gradebook."""
