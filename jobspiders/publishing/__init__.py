"""Gets postings out of the store: as a file, as a published snapshot, or into a warehouse."""

from collections.abc import Callable

# Given the name of a step, it returns what is to be called with each amount done.
Progress = Callable[[str], Callable[[int], object]]
