"""What the stored postings come to as a dataset: duplicate clusters, demand and the report."""
