"""What every layer shares: errors, limits, records, exact numbers, names and files. Knows no game."""
