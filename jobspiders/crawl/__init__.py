"""One crawl: its state, its pace, and the work that goes on beside the downloads."""
