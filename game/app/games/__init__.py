"""My games, with backup and import."""
