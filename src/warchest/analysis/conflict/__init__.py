"""Tactical Conflict's odds: of a round, of a battle at steady bids, and of best play."""
