"""Battles fought in MegaMek: sending the sides there, and taking the result back."""
