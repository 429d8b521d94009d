"""Writing a bot in the page, and playing it."""
