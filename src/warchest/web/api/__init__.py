"""The JSON API's description. Its routes are in `pages/api.py`."""
