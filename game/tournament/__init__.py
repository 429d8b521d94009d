"""Pairing, standings and refereeing, with no network in them."""
