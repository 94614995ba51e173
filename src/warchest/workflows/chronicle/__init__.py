"""The campaign as a story: reports of its tracks, and the chronicle that tells all its games."""
