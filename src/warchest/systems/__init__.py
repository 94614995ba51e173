"""The games, one a folder. Each is pure, and knows nothing of the others."""
