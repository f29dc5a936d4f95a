"""Makes `python -m jobspiders` the same as the `jobspiders` command."""

from jobspiders.cli import main

if __name__ == "__main__":
    main(prog_name="jobspiders")
