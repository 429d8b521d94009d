"""Tournaments: the organiser's screen, a player's, and one on paper."""
