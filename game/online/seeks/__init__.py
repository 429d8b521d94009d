"""Finding a stranger, and keeping a room with one safe."""
