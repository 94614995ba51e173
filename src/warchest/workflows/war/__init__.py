"""A war at the table, where bids are sealed before they reach the journal."""
