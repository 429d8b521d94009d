"""The `match` command."""
