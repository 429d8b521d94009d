class CommandError(Exception):
    """A failure whose message tells the user what to do. It prints without a traceback."""
