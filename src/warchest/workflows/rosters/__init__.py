"""Bringing a roster in from a file, and sending it out."""
