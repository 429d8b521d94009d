"""Relays and direct links."""
