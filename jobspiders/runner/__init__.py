"""Starts crawls: one run, `watch`, a description on demand, or a cluster of machines."""
