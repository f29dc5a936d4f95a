"""Reads the qualifications that a posting asks for, and those that a CV shows."""
