import click


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
def command(shell: str) -> None:
    """Print the script that completes commands and options in a shell.

    \b
    bash: jobspiders completion bash > ~/.jobspiders.bash; echo '. ~/.jobspiders.bash' >> ~/.bashrc
    zsh:  jobspiders completion zsh > ~/.jobspiders.zsh; echo '. ~/.jobspiders.zsh' >> ~/.zshrc
    fish: jobspiders completion fish > ~/.config/fish/completions/jobspiders.fish
    """
    from click.shell_completion import shell_complete

    root = click.get_current_context().find_root().command
    shell_complete(root, {}, "jobspiders", "_JOBSPIDERS_COMPLETE", f"{shell}_source")
