"""What a bot in the page may use. The build gives these to the scripts too."""

MODULES = (
    *("random", "math", "collections", "itertools", "functools"),
    *("heapq", "dataclasses", "copy", "time", "typing"),
)
SECONDS = 5  # for a move, or for the top of the file
MEMORY = 512 * 2**20  # bytes, of Python's heap
LONGEST_LOG = 10_000  # characters
LONGEST_ERROR = 500
LONGEST_REPLY = 13 * LONGEST_LOG  # JSON may spell one character with twelve
