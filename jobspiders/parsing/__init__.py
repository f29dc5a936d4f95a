"""Pure functions that read text, pay, places, dates and URLs."""
