"""Watches employers' job boards at the source and delivers the postings that fit."""

__version__ = "0.1.0"
