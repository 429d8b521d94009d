"""Turn flow, undo, series and rating. Nothing here stores or shows anything."""
