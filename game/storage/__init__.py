"""All that is kept on a device."""
