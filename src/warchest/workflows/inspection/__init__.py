"""What Warchest reads in a file, with nothing changed."""
