"""Adding, editing and following the applications in the ledger."""
