"""The web app: requests to commands, state to pages."""
