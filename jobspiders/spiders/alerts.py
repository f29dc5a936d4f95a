from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import msgspec
from scrapy import Request
from scrapy.http import Response

from jobspiders.config import Config
from jobspiders.config.alerts import PASSWORD_VARIABLE
from jobspiders.items import Board, Kind, Listing
from jobspiders.parsing.alerts.links import job_at
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import BoardSpider
from jobspiders.spiders.base.pagination import PaginationState

if TYPE_CHECKING:
    from jobspiders.fetch.imap import Collected


class AlertsSpider(BoardSpider):
    """Job alerts from LinkedIn, Indeed, Stepstone, eFinancialCareers and Google, in your own IMAP folder.

    Docs: https://www.rfc-editor.org/rfc/rfc3501
    Checked against: real responses
    Caveats: a mail's links can log their owner in, so none is ever requested, and a job has only the mail's text.
    """

    name = "alerts"
    kind = Kind.MAIL
    on_any_host = True  # the portals have a domain in each country
    directness = ("aggregator", 20)
    setup_advice = (
        "No mailbox is set up for alert mail. Add [alerts] to config.toml, with your IMAP server's `host` and your "
        f"`username`, and put the password in {PASSWORD_VARIABLE}. Or read saved mail: jobspiders import FILE.mbox"
    )

    @classmethod
    def configured_boards(cls, config: Config) -> list[Board]:
        box = config.alerts
        url = f"imaps://{box.host}:{box.server_port}/{quote(box.folder)}"
        return [Board(cls.name, f"{box.username}@{box.host}/{box.folder}", url, "Alert mail", cls.kind)] * bool(
            box.host
        )

    @classmethod
    def key_at(cls, at: Address) -> str | None:
        job = job_at(at)
        return job.key if job else None

    def list_request(self, board: Board, offset: int) -> Request:
        mailbox = self.config.alerts
        return Request(board.url, meta={"mailbox": mailbox, "cursor": board.cursor, "dont_obey_robotstxt": True})

    def parse(self, response: Response, state: PaginationState | None = None, **kwargs: Any) -> Iterator[Listing]:
        """Yield the postings in new mail.

        With no new mail the outcome is still "ok", because an "empty" board would lose its postings.
        """
        assert state is not None
        collected: Collected = response.meta["collected"]
        problems = collected.batch.problems
        reasons = [] if collected.is_complete else ["not all new mail was read; the next run goes on from there"]
        if problems:
            more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
            reasons.append(f"{problems[-1]}{more}; read it yourself, then move it out of the folder")
        yield Listing(
            state.board,
            "partial" if reasons else "ok",
            "; ".join(reasons) or None,
            list(collected.batch.postings.values()),
            cursor=msgspec.json.encode(collected.cursor).decode(),
        )
