"""What runs beside a player's own bot, in the page's sandbox."""
