"""Statistics about the stored postings: the report, demand forecasts and the figures of a home."""
