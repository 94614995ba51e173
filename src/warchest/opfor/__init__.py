"""Building the opposing force."""
