"""The user's side of the queue: finding a posting, deciding on it, and keeping the ledger of applications."""
