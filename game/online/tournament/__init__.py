"""A tournament's two ends. Each player has one path to the organiser, direct or by relay, and none to another."""
