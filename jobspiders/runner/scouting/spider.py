"""The crawl of `boards scout`, and of `run` in a home that scouts."""

import asyncio
from collections.abc import AsyncIterator, Callable
from datetime import timedelta

from scrapy import Request

from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.rules.health import DEFAULT_INTERVAL
from jobspiders.runner.background import BackgroundCall
from jobspiders.runner.continuous import DELIVERY_GRACE, POLL_INTERVAL, ContinuousSpider
from jobspiders.runner.finish import RunResult
from jobspiders.runner.run import result_of, run_spider
from jobspiders.runner.scouting.planning import is_ordered_for_profile
from jobspiders.runner.scouting.scout import Scout
from jobspiders.spiders.selection import Selection, check_files


class ScoutSpider(ContinuousSpider):
    """Scouts until nothing is due or the time is up.

    No other crawl can run meanwhile, so it also reads the watched boards that fall due, and announces their matches.
    """

    name = "scout"
    scoring_interval = timedelta(seconds=5)
    min_read_interval = DEFAULT_INTERVAL  # as often as the scheduled runs that it keeps from starting
    selection: Selection | None  # boards to read whether or not they are due
    minutes: float | None
    everything: bool

    async def start(self) -> AsyncIterator[Request]:
        if self.selection:
            async for request in super().start():
                yield request
            self.start_catching_up(utc_now())
        scouting = asyncio.create_task(Scout(self.crawler).run_once(self.minutes, everything=self.everything))
        rounds = asyncio.create_task(self.score_and_deliver())
        try:
            while not scouting.done():
                for request in self.due_requests(utc_now()):
                    yield request
                await asyncio.wait([scouting], timeout=POLL_INTERVAL.total_seconds())
        finally:
            scouting.cancel()
            rounds.cancel()
        if not scouting.cancelled():
            scouting.result()

    def choose(self) -> Selection:
        return self.selection or Selection()


def scout(
    home: Home,
    announce: Callable[[], None],
    progress: Progress,
    *,
    minutes: float | None = None,
    everything: bool = False,
    selection: Selection | None = None,
    proxy: str | None = None,
) -> RunResult:
    """Scout in a home whose run lock is held, and return how the reads of its watched boards ended.

    `announce` is called every few seconds, in a thread, to deliver the matches so far.
    """
    check_files(home, is_profile_applied=is_ordered_for_profile(home))
    call, settings = BackgroundCall(announce), {"JOBSPIDERS_PROXY": proxy}
    crawler = run_spider(
        ScoutSpider,
        home,
        settings,
        progress,
        announce=call,
        minutes=minutes,
        everything=everything,
        selection=selection,
    )
    call.wait(DELIVERY_GRACE if StopSwitch.of(crawler).interrupted else None)
    return result_of(crawler)
