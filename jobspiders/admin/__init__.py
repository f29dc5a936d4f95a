"""Keeping a home well: figures, checks, trimming and backups."""
