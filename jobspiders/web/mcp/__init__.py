"""Model Context Protocol servers. The public site mounts its own from web/public_mcp.py."""
