"""The command line: arguments to commands, state to text."""
