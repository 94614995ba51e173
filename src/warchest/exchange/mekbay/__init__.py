"""MekBay: links that open a force there, and its own files."""
