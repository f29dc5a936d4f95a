"""The user's side of the queue: finding a posting, and deciding on it."""
