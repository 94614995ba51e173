"""What the journal tells of a force: histories, the ledger and recaps."""
