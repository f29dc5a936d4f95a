"""The clone: one offline page with the postings that best match a description of a job."""
