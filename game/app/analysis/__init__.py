"""The analysis board, reviews and studies."""
