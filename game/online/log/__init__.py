"""A room's signed history, and the rules that it keeps."""
