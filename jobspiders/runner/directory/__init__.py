"""Downloads the directory of boards, and keeps the stored copy up to date."""
