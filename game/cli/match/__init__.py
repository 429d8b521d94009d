"""The `match` and `tournament` commands."""
