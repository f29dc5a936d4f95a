"""Read the facts of a posting from its title and description."""
