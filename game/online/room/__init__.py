"""One player's end of a room."""
