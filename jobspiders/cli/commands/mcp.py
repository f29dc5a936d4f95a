import click

from jobspiders.cli.common import open_home


@click.command("mcp")
def command() -> None:
    """Serve an assistant over MCP, on standard input. Its tools are search, show, queue, mark and why.

    Example: claude mcp add jobspiders -- jobspiders mcp
    """
    from jobspiders.web.mcp.owner import serve

    serve(open_home())
