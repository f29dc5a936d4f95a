"""Job alert mail. Each sender has a small reader; `reading.read_alert` chooses among them."""
