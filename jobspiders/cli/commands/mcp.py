import click

from jobspiders.cli.common import open_home


@click.command("mcp")
def command() -> None:
    """Let an AI assistant search and mark your postings, as an MCP server on standard input and output.

    Its tools are search, show, queue, mark, undo, why, compare_cv and draft_application.

    Example: claude mcp add jobspiders -- jobspiders mcp
    """
    from jobspiders.web.mcp.owner import serve

    serve(open_home())
