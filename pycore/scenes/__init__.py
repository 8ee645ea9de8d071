"""Scenes: worded for an edition, played, and drawn. They know no activity."""
