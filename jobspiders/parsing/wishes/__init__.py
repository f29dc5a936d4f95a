"""Reads what job a person wants from one sentence, in English, German, French or Spanish."""
