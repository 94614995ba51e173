"""Hand-written verbs. A module is loaded when the first word typed is part of its name, as in `odds_crew`."""
