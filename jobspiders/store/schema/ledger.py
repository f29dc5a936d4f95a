"""The tables of the apply ledger."""
