"""Publishing from a test's home, which is a personal one until then."""


def make_index(folder):
    """Declare the home in this folder a public index, and return its config as it was."""
    path = folder / "config.toml"
    before = path.read_text(encoding="utf-8")
    if not before.startswith("public_index"):
        path.write_text(f"public_index = true\n{before}", encoding="utf-8")
    return before


def take_snapshot(user, folder, status=0):
    before = make_index(user.home)
    try:
        return user("snapshot", folder, status=status)
    finally:
        user.write("config.toml", before)
