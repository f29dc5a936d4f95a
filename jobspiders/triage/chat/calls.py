"""Makes the chat's calls to Claude, within the same daily cap as scoring."""

from datetime import timedelta
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from jobspiders.config.claude import DAILY_CAP
from jobspiders.errors import InputError, JobspidersError, message_of
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.scoring import budget, prices
from jobspiders.scoring.failures import CallFailed
from jobspiders.scoring.prompt import effort_for
from jobspiders.store import spend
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
                raise self._refusal(db, request)
        try:
            with budget.send(self.store, self.client, call_id, request) as (_, message):
                return message
        except CallFailed as error:
            raise JobspidersError("Claude gave no answer: " + message_of(error)) from None

    def _refusal(self, db: Connection, request: Json) -> JobspidersError:
        """Return why the call was refused. Calls under way count at their worst case, and a shorter one may fit."""
        pending = spend.reserved_since(db, utc_now() - timedelta(seconds=CHAT_TIMEOUT))
        left = budget.left_today(db, self.cap)
        if prices.worst_case(request) <= left + pending:
            return JobspidersError("Other calls are using what is left of " + DAILY_CAP + ". Ask again in a minute.")
        questions = [message for message in request["messages"] if isinstance(message["content"], str)]
        if len(questions) > 1 and prices.worst_case(request | {"messages": questions[-1:]}) <= left:
            return InputError("This conversation is too long for what is left of today's budget. Start a new one.")
        return OverBudget(
            f"An answer could pass today's cap of ${self.cap:.2f}. Wait for midnight UTC, or raise " + DAILY_CAP + "."
        )
