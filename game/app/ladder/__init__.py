"""The ladder of bots, and the player's rating."""
