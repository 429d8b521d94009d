"""An online room: its lobby and its games."""
