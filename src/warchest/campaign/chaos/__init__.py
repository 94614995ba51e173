"""A Chaos Campaign at the table: its drafts, its records, and what it needs from outside the game."""
