"""The chat's calls to Claude, each inside the daily cap and on record."""

from typing import TYPE_CHECKING

from jobspiders.errors import JobspidersError
from jobspiders.home import Home
from jobspiders.scoring import budget
from jobspiders.scoring.failures import CallFailed
from jobspiders.scoring.prompt import effort_for
from jobspiders.store import spend
from jobspiders.triage.chat.tool import Json

if TYPE_CHECKING:
    from anthropic.types import Message

MAX_TOKENS = 2000  # thinking included
CHAT_TIMEOUT = 40  # seconds for one call, while somebody waits for it


class OverBudget(JobspidersError):
    """The next call could pass the daily cap."""


class Calls:
    def __init__(self, home: Home) -> None:
        from jobspiders.scoring.client import Client

        self.store, self.settings = home.store, home.config.claude
        self.client = Client(self.settings, timeout=CHAT_TIMEOUT)
        self.cap = self.settings.daily_cap

    def make(self, request: Json) -> "Message":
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
            message = self.client.ask(request)
        except CallFailed as error:
            if not error.maybe_charged:
                with self.store.write() as db:
                    spend.release(db, call_id)
            raise JobspidersError(f"Claude gave no answer: {error}") from None
        with self.store.write() as db:
            budget.settle(db, call_id, message.usage)
        return message
