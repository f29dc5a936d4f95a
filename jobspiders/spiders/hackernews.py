import html
import re
from typing import Any

from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, pay_in
from jobspiders.rules.searches import TECH_FAMILIES, SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider
from jobspiders.spiders.registry import catalogue

API = "https://hn.algolia.com/api/v1"
TITLE = "Ask HN: Who is hiring?"  # the same account's other threads hold job seekers' own details


class HackerNewsSpider(RemoteSpider):
    """The latest "Who is hiring?" thread on Hacker News, through Algolia's API.

    Docs: https://hn.algolia.com/api
    Checked against: real responses; the search for the thread from notes only
    Caveats: a comment is one posting, whatever roles it names. One without a first line of fields is skipped.
    """

    name = "hackernews"
    domains = ("hn.algolia.com", "news.ycombinator.com")
    follows_profile = True
    board_url = "https://news.ycombinator.com/submitted?id=whoishiring"
    feed_url = f"{API}/search_by_date?tags=story,author_whoishiring&hitsPerPage=5"
    job_patterns = (r"news\.ycombinator\.com/item/?\?(?:[^#]*&)?id=(?P<id>\d+)",)

    @classmethod
    def suits(cls, terms: SearchTerms) -> bool:
        return not TECH_FAMILIES.isdisjoint(terms.families)

    def read_page(self, response: Response, board: Board) -> Page:
        from jobspiders.parsing.hiring_comments import read_headline  # slow to import

        body = read_json(response)
        if "hits" in body:
            threads = [hit["objectID"] for hit in body["hits"] if hit["title"].startswith(TITLE)]
            return Page([], preface=True, follow=[JsonRequest(f"{API}/items/{int(threads[0])}")])
        # Only the thread's own children are adverts, and not all of them. A deleted one has no text.
        comments = (each for each in body["children"] if isinstance(dig(each, "text"), str))
        return Page([each | {"headline": line} for each in comments if (line := read_headline(each["text"]))])

    def to_posting(self, row: Any, board: Board) -> Posting:
        headline = row["headline"]
        links = map(html.unescape, re.findall(r'href="([^"]+)"', row["text"]))
        jobs = {job[1]: link for link in links if (job := catalogue().job_at(link)) and job[0].kind.is_employers_own}
        return Posting(
            source_id=str(row["id"]),
            title=headline.title,
            url=f"https://news.ycombinator.com/item?id={row['id']}",
            company=headline.company,
            location=headline.location,
            description_html=row["text"],
            posted_at=parse_time(row.get("created_at")),
            employment_type=headline.terms,
            workplace=headline.workplace,
            pay=pay_in(headline.pay),
            # A comment with several links is for several jobs, and is none of them.
            apply_url=next(iter(jobs.values())) if len(jobs) == 1 else None,
        )
