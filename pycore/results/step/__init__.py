"""The results step of the page: its requests, its slices of work and its view."""
