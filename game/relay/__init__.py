"""A Nostr relay, and the check of other relays. It never ships to the browser."""
