"""Pictures as pages and the chronicle show them, and the silhouettes that stand in for them."""
