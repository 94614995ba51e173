"""The 2009 edition: tracks cost and pay Warchest Points, which convert to the SP that bills are paid in."""
