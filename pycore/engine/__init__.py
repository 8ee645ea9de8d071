"""State and events, for any activity."""
