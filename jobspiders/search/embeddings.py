"""Finds the embedding model that a home's [search] settings name."""

from jobspiders.home import Home
from jobspiders.parsing import embeddings
from jobspiders.parsing.embeddings import Embedder


def load_model(home: Home) -> Embedder | None:
    """Return the home's model, or None if it is switched off or not on this machine. This never uses the network."""
    return embeddings.load(home.config.search.model, home.path) if home.config.search.embeddings else None


def fetch(home: Home) -> Embedder:
    """Return the home's model, downloading it first if necessary."""
    return embeddings.fetch(home.config.search.model, home.path)
