"""The one search service behind the command line, the site, the API, the chat and MCP."""

from jobspiders.search.query import Query, Results
from jobspiders.search.service import Search

__all__ = ["Query", "Results", "Search"]
