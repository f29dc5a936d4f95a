"""Parses job alert mail. Each sender has a small reader, and `reader.read_alert` chooses among them."""
