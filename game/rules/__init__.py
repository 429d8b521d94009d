"""The rules: boards, positions, games and records."""
