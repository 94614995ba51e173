"""Reporting a battle, and closing its books."""
