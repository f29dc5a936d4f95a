"""Read, convert and format pay."""
