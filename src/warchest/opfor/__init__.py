"""Building the opposing force. `builder.OpForBuilder` is the way in."""
