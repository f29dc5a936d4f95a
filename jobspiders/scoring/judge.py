"""Works off the judgements that are owed."""

from collections.abc import Callable

from jobspiders.home import Home
from jobspiders.scoring.weighing import weigh_owed
from jobspiders.store import owed


class Judge:
    """One for each run. `warnings` holds what the user must hear, each once."""

    def __init__(self, home: Home, *, use_claude: bool = True) -> None:
        self.home = home
        self.use_claude = use_claude and home.config.claude.is_set_up
        self.warnings: list[str] = []

    def judge(self, *, last: bool, progress: Callable[[str, int, int], None]) -> None:
        """Judge what is owed now. Unless this is the `last` call of the run, more postings may follow."""
        if last and not self.use_claude:
            with self.home.store.write() as db:
                owed.stop_waiting(db)
        weigh_owed(self.home, claude_decides=self.use_claude)
