"""Groups the postings that advertise the same job."""
