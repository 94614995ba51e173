"""Changing the past: from the GM's request, through its preview, to one entry."""
