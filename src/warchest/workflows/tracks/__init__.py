"""Bringing tracks in from files, and tying them to other games' battles."""
