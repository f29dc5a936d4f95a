"""The base classes of the spiders."""
