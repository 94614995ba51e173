"""The JSON API: the same commands, sight and rights as the pages. Its routes and keys are kept for ever."""
