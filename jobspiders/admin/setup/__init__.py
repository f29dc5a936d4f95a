"""Creates a home, its profile and its schedule, for `init` and `schedule`."""
