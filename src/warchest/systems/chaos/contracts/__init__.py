"""The Hot Spots edition: a force signs contracts, keeps a calendar, and pays for everything in SP."""
