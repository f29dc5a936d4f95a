"""Makes the chat's calls to Claude, within the same daily cap as scoring."""

from typing import TYPE_CHECKING

from jobspiders.errors import JobspidersError
from jobspiders.home import Home
from jobspiders.scoring import budget
from jobspiders.scoring.failures import CallFailed
from jobspiders.scoring.prompt import effort_for
from jobspiders.triage.chat.tool import Json

if TYPE_CHECKING:
    from anthropic.types import Message

MAX_TOKENS = 2000  # thinking included
CHAT_TIMEOUT = 40  # seconds for all the calls of one question, while somebody waits for it


class OverBudget(JobspidersError):
    """The next call could pass the daily cap."""


class Calls:
    """Makes the calls that answer one question, and records the cost of each."""

    def __init__(self, home: Home) -> None:
        from jobspiders.scoring.client import Client  # slow to import

        self.store, self.settings = home.store, home.config.claude
        self.client = Client(self.settings, timeout=CHAT_TIMEOUT)
        self.cap = self.settings.daily_cap

    def make(self, request: Json) -> "Message":
        """Send a request to the configured model and return the reply. Raise OverBudget if it could pass the cap."""
        model = self.settings.model
        output = request["output_config"] | effort_for(model)
        request = request | {"model": model, "max_tokens": MAX_TOKENS, "output_config": output}
        with self.store.write() as db:
            call_id = budget.reserve(db, self.cap, request)
        if call_id is None:
            raise OverBudget(
                f"An answer could pass today's cap of ${self.cap:.2f}. Wait for midnight UTC, "
                "or raise `daily_cap` under [claude] in config.toml."
            )
        try:
            with budget.send(self.store, self.client, call_id, request) as (_, message):
                return message
        except CallFailed as error:
            raise JobspidersError(f"Claude gave no answer: {error}") from None
