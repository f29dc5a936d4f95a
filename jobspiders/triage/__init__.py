"""What the user does with postings: look them up, ask about them, decide on them, and keep a ledger of applications."""
