"""Messages, and their catalogues in locales/."""
