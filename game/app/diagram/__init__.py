"""Diagrams with an author's marks."""
