"""One file a source: its URL shapes, its requests, and how a row becomes a posting."""
