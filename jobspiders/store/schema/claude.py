"""The tables that account for calls to Claude."""
