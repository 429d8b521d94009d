"""Makes the static site. It never ships to the browser."""
