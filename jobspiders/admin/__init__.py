"""Sets up and maintains a home: health checks, backups, cleaning up, and the move to PostgreSQL."""
