"""Forms for any command: drawing them, reading them, and carrying them out."""
