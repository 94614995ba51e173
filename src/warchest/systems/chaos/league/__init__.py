"""A league of many forces, in any edition. The book gives it one sentence, so most of it is a [default]."""
