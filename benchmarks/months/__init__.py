"""Runs the real `jobspiders start` through months of simulated time."""
