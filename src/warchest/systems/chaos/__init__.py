"""The BattleTech Chaos Campaign: forces, tracks and their books."""
