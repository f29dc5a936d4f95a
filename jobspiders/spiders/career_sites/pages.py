"""Reads a page that has no job markup. It may show one job, no jobs, or nothing until its scripts have run."""

import re
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.items import Posting
from jobspiders.parsing.responses import is_cut_off, text_at
from jobspiders.parsing.rows import clean_field
from jobspiders.parsing.text import MAX_KEPT, html_to_text, parse_html
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.career_sites.links import GENDERS, JOB_TITLE, OPEN_APPLICATION, ROLE, LinkKind, is_in_job_folder

MIN_RENDERED_TEXT = 300  # characters: a page with fewer has not been filled in yet
MAX_HEADINGS = 50
_UNSEEN = 'script, style, noscript, template, svg, [hidden], [style*="display:none"], [style*="display: none"]'
_INLINE_IMAGE = 'img[src^="data:"]'
_FRAME = 'nav, footer, form input, select, [role="navigation"], [role="contentinfo"]'
# Templates hold a notice for closed jobs on every page, and hide it by a class. A list's links are to other jobs.
_NO_NOTICE = '.hidden, .hide, .d-none, .is-hidden, .w-condition-invisible, [aria-hidden="true"], li:has(a[href])'
# General remarks and prepared messages, which are the same on every page of a site.
_GENERAL = 'aside, details, dialog:not([open]), [class*="faq" i], [id*="faq" i], [class*="cookie" i], .modal:not(.show)'
_APPLY_BUTTON = lazy_compile(
    r"\W*(?:\w+ ){0,2}(?:apply|bewerben|postule[rz]|solliciteer|ansök|sök (?:jobbet|tjänsten)|aplikuj)\b", re.I
)
_HEADING = r"^\W{0,5}(?:(?:key|your|main|job|minimum|basic|preferred|deine?|ihre?|das|vos|votre) )?"
_DUTIES = lazy_compile(
    _HEADING + r"(responsibilit|requirements|qualifi[ck]ation|duties|tasks|aufgaben|profil|anforderungen|missions"
    r"|what you(?:['’]ll| will)? (?:do|be doing|bring|need)|you bring|about (?:the|this) (?:role|job|position)|the role"
    r"|bringst du|bringen sie|was (?:du|sie) mitbring)",
    re.I | re.M,
)
# Pages about an employer have these too.
_PITCH = lazy_compile(
    _HEADING + r"(description|what you|what we|who you are|you will|about you|we offer|wir bieten"
    r"|was (?:du|dich|sie|wir))",
    re.I | re.M,
)
_OWN_STORY = lazy_compile(r"\bI (?:joined|started|love|work|am|was|have)\b|\b[Ii]ch (?:bin|habe|arbeite)\b")
_ARTICLE = lazy_compile(r'"@type"\s*:\s*"(?:BlogPosting|NewsArticle)"')
_CALL = lazy_compile(
    r"^(?:we(?:['’]re| are) (?:hiring|looking for)|now hiring|wir suchen)(?:\s?[:!–-])? (?:an? )?", re.I
)
_APPLY = lazy_compile(r"\bapply\b|\bbewerb|\bbewirb|\bpostule|\bsollicit|your (?:cv|r[eé]sum[eé]|application)", re.I)
_CAREERS = lazy_compile(
    r"\b(?:careers|jobs|karriere|stellen\w*|(?:open|current) (?:positions|roles)|openings|vacancies)\b", re.I
)
_NO_TITLE = lazy_compile(
    r"^(?:meet|life at|an? day|how|why|what|our|about|welcome|working at|join (?:us|our|the)|we[ '’]|work (?:with|at)"
    r"|warum|wie|unsere?|über|arbeiten|interview(?:s|ing)?)\b"
    r"|\b(?:hiring|application|interview|recruitment) process$|prozess$"
    r"|^(?:benefits|faq|error|404|blog|news|students|graduates|professionals|studierende|absolventen|schüler|teams?"
    r"|locations|standorte|engineering|sales|marketing|diversity)\W*$|not found|nicht gefunden|\?$",
    re.I,
)
_NO_JOBS = lazy_compile(
    r"\b(?:no|(?:not|do(?:es)?n['’]t) (?:currently )?have(?: any)?|aren['’]t any) "
    r"(?:(?:current|open|available|job) ){0,3}"
    r"(?:jobs|positions|roles|openings|vacancies)\b(?! (?:found|match|that|for you))|not (?:currently )?hiring"
    r"|all (?:our )?(?:positions|roles|vacancies) (?:are|have been) (?:currently )?filled|aucune offre"
    r"|keine (?:offenen|freien) (?:stellen|positionen|jobs)|keine (?:stellenangebote|vakanzen|stellen (?:aus|zu|frei))",
    re.I,
)
_PLACE = lazy_compile(
    r"^(?:job |work )?(?:locations?|standorte?|arbeitsort|einsatzort|lieu)\s*[:\n]\s*(.{2,80})$", re.I | re.M
)


class ListPage(NamedTuple):
    """A summary of a list page, kept to explain a site that turns out to show no jobs."""

    url: str
    has_scripts: bool
    is_shell: bool
    says_no_jobs: bool
    is_about_careers: bool


class VisiblePage:
    """The visible content of a page, without its menus."""

    def __init__(self, html: str) -> None:
        self.html = html

    @cached_property
    def _page(self) -> LexborHTMLParser:
        page = parse_html(self.html)
        for node in reversed(page.css(f"body :is({_UNSEEN}, {_INLINE_IMAGE}, {_FRAME})")):
            node.decompose()
        return page

    @cached_property
    def _main(self) -> LexborNode | None:
        return self._page.css_first('main, [role="main"]') or self._page.body

    @cached_property
    def _markup(self) -> str:
        return ((self._main and self._main.html) or "")[:MAX_KEPT]

    @cached_property
    def text(self) -> str:
        return html_to_text(self._markup).replace("\xad", "")

    def is_closed(self, title: str | None = None) -> bool:
        """Return whether the page says that its job has closed. Such a banner often stands outside the main content."""
        page = self._page.clone()
        buttons = page.css("a[href], button:not([disabled])")
        can_apply = any(_APPLY_BUTTON.match(node.text().strip()[:60]) for node in buttons)
        for node in reversed(page.css(f"body :is({_NO_NOTICE}, {_GENERAL})")):
            if not node.css_first("h1"):
                node.decompose()
        text = html_to_text(((page.body and page.body.html) or "")[:MAX_KEPT]).replace("\xad", "")
        from jobspiders.parsing.closed_notices import says_closed  # its patterns are slow to compile

        return says_closed(text, title or self._title("") or "", can_apply=can_apply)

    @property
    def has_scripts(self) -> bool:
        return bool(re.search(r"<script(?![^<>]{0,200}json)", self.html, re.I))

    @property
    def is_shell(self) -> bool:
        """Whether the page is almost empty until its scripts have run."""
        return self.has_scripts and len(self.text) < MIN_RENDERED_TEXT

    @property
    def is_cut_off(self) -> bool:
        return is_cut_off(self.html)

    def as_list(self, url: str) -> ListPage:
        is_about_careers = any(_CAREERS.search(text_at(self._page, name) or "") for name in ("title", "h1"))
        return ListPage(url, self.has_scripts, self.is_shell, bool(_NO_JOBS.search(self.text)), is_about_careers)

    def job(self, url: str, link_text: str, kind: LinkKind) -> Posting | None:
        """Return a posting if this reads like one job's page, else None."""
        title = self._title(link_text)
        if not title or OPEN_APPLICATION.search(title):
            return None
        if not self._is_job(title, url, link_text, kind):
            return None
        place = _PLACE.search(self.text)
        location = place[1] if place else self._main and text_at(self._main, '[class*="location" i]:not(label, form *)')
        return Posting(
            url,
            title,
            url,
            location=location if location and len(location) < 100 else None,
            description_html=self._markup,
        )

    def _is_job(self, title: str, url: str, link_text: str, kind: LinkKind) -> bool:
        """Return whether this is a job's page. Two signs must agree, and one must be specific to postings."""
        duties, pitches = ({found.lower() for found in each.findall(self.text)} for each in (_DUTIES, _PITCH))
        can_apply, is_named = bool(_APPLY.search(self.text)), _names_a_role(title)
        if kind is LinkKind.OUTSIDE:  # a product can be a "Password Manager", and have requirements
            return is_named and can_apply and bool(duties)
        if duties and (can_apply or len(duties | pitches) > 1):
            return True
        if not duties and kind is not LinkKind.JOB and (_OWN_STORY.search(self.text) or _ARTICLE.search(self.html)):
            return False
        if not (is_named or duties or pitches) and self._main and len(self._main.css("a[href]")) > 5:
            return False  # a department's list
        is_placed = kind is LinkKind.JOB or is_in_job_folder(url)
        is_listed = link_text.casefold().startswith(title.casefold()) and (
            kind is LinkKind.JOB or JOB_TITLE.search(title)
        )
        signs = (is_named, is_placed, is_listed, can_apply, duties or pitches)
        return (is_named or is_placed) and sum(map(bool, signs)) > 1

    def _title(self, link_text: str) -> str | None:
        """Return the job's title, preferring a heading that the link or the window title confirms.

        A site's name or slogan can be an <h1> too.
        """
        firsts, seconds = self._headings("h1"), self._headings("h2, h3, [class*='title' i]")
        window = (text_at(self._page, "title") or "").casefold()
        choices = chain(
            (text for text in firsts + self._headings("h2") if link_text.casefold().startswith(text.casefold())),
            filter(_names_a_role, firsts),
            (text for text in seconds if _names_a_role(text) and text.casefold() in window),
            reversed(firsts),
            (text for text in seconds[:1] if text == link_text or JOB_TITLE.search(text) or GENDERS.search(text)),
        )
        return next(choices, None)

    def _headings(self, selector: str) -> list[str]:
        nodes = self._page.css(selector)[:MAX_HEADINGS]
        texts = (_CALL.sub("", clean_field(node.text(separator=" ").replace("\xad", "")) or "") for node in nodes)
        return [text for text in texts if 0 < len(text) < 200 and _may_be_title(text)]


def _names_a_role(text: str) -> bool:
    return bool(GENDERS.search(text) or ROLE.search(text))


def _may_be_title(text: str) -> bool:
    is_generic = _NO_TITLE.search(text) or (_CAREERS.search(text) and not ROLE.search(text))
    return bool(GENDERS.search(text)) or not is_generic
