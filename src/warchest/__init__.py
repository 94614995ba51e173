"""Warchest: the game master's companion for tabletop war campaigns."""
