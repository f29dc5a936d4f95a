"""Scripts for those who work on jobspiders. They are not installed with it."""
