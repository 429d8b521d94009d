"""What the coach says and marks, wherever it speaks."""
