"""Singleplayer and Local."""
