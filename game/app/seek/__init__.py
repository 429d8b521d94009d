"""Play someone now: the search, and the game that it finds."""
