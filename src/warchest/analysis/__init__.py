"""Exact odds, the forecast and the spending planner."""
