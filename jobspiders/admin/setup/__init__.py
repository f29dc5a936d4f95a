"""Setting up: the home, its profile, and the schedule."""
