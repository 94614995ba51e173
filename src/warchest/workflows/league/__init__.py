"""Running a league: drawing up its pairs, its standings over time, and who has what to do."""
