"""Reads what a page without job markup shows: one job, no jobs, or nothing until its scripts have run."""

import re
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.items import Posting
from jobspiders.parsing.bodies import text_at
from jobspiders.parsing.career_links import GENDERS, OPEN_APPLICATION
from jobspiders.parsing.rows import tidy_line
from jobspiders.parsing.text import html_to_text, parse_html

SHELL_TEXT = 300  # characters: a page with fewer has not been filled in yet
_UNSEEN = 'script, style, noscript, template, svg, [hidden], [style*="display:none"], [style*="display: none"]'
_FRAME = 'nav, footer, form input, select, [role="navigation"], [role="contentinfo"]'
_ROLE = re.compile(
    r"\b(?:engineer|developer|manager|analyst|designer|scientist|intern|specialist|director|lead|officer|consultant"
    r"|assistant|associate|coordinator|architect|technician|executive|representative|administrator|accountant|counsel"
    r"|recruiter|researcher|writer|operator|driver|nurse|head of|trainee|apprentice|stagiaire|praktik\w+|werkstud\w+"
    r"|\w*(?:entwickler|ingenieur|leiter|berater|mitarbeiter|techniker)(?:in)?)\b",
    re.I,
)
_SECTION = re.compile(
    r"^\W{0,5}(?:(?:key|your|main|job|minimum|basic|preferred|deine?|ihre?|das|vos|votre) )?"
    r"(responsibilit|requirements|qualifi[ck]ation|duties|tasks|aufgaben|profil|anforderungen|missions|description"
    r"|what you|what we|who you are|you bring|you will|about (?:the|this) (?:role|job|position)|about you|the role"
    r"|we offer|wir bieten|was (?:du|dich|sie|wir)|bringst du|bringen sie)",
    re.I | re.M,
)
_APPLY = re.compile(r"\bapply\b|\bbewerb|\bbewirb|\bpostule|\bsollicit|your (?:cv|r[eé]sum[eé]|application)", re.I)
_CAREERS = re.compile(
    r"\b(?:careers|jobs|karriere|stellen\w*|(?:open|current) (?:positions|roles)|openings|vacancies)\b", re.I
)
_NO_TITLE = re.compile(
    r"^(?:meet|life at|an? day|how|why|what|our|about|welcome|working at|join (?:us|our|the)|we[ '’]|work (?:with|at)"
    r"|warum|wie|unsere?|über|arbeiten|interview\w*)\b|\b(?:hiring|application|interview|recruitment) process$|prozess$"
    r"|^(?:benefits|faq|error|404)\W*$|not found|nicht gefunden|\?$",
    re.I,
)
_CLOSED = re.compile(
    r"(?:job|position|role|posting|vacancy) (?:is no longer|has (?:expired|been (?:filled|closed)))"
    r"|no longer accepting applications|(?:stelle|anzeige) ist (?:leider )?(?:nicht mehr|bereits besetzt)",
    re.I,
)
_NO_JOBS = re.compile(
    r"\b(?:no|n[o'’]t (?:currently )?have any|aren['’]t any) (?:(?:current|open|available|job) ){0,3}"
    r"(?:jobs|positions|roles|openings|vacancies)\b(?! (?:found|match|that|for you))|not (?:currently )?hiring"
    r"|keine (?:offenen|freien) (?:stellen|positionen)|keine (?:stellenangebote|vakanzen)|aucune offre",
    re.I,
)
_PLACE = re.compile(
    r"^(?:job |work )?(?:locations?|standorte?|arbeitsort|einsatzort|lieu)\s*[:\n]\s*(.{2,80})$", re.I | re.M
)


class Shown:
    """What a visitor sees of a page, without its menus."""

    def __init__(self, html: str) -> None:
        self.html = html

    @cached_property
    def _page(self) -> LexborHTMLParser:
        page = parse_html(self.html)
        for node in reversed(page.css(f"body :is({_UNSEEN}, {_FRAME})")):
            node.decompose()
        return page

    @cached_property
    def _main(self) -> LexborNode | None:
        return self._page.css_first('main, [role="main"]') or self._page.body

    @cached_property
    def _markup(self) -> str:
        return (self._main and self._main.html) or ""

    @cached_property
    def text(self) -> str:
        return html_to_text(self._markup).replace("\xad", "")

    @property
    def has_scripts(self) -> bool:
        return bool(re.search(r"<script(?![^<>]{0,200}json)", self.html, re.I))

    @property
    def is_shell(self) -> bool:
        return self.has_scripts and len(self.text) < SHELL_TEXT

    @property
    def is_cut_off(self) -> bool:
        """Minifiers leave out the closing tags, but then the head's too."""
        lower = self.html.lower()
        return "</head>" in lower and "</body>" not in lower and "</html>" not in lower

    @property
    def says_no_jobs(self) -> bool:
        return bool(_NO_JOBS.search(self.text))

    @property
    def is_about_careers(self) -> bool:
        return any(_CAREERS.search(text_at(self._page, name) or "") for name in ("title", "h1"))

    def job(self, url: str, link_text: str, *, expected: bool) -> Posting | None:
        """The job, if two signs agree that this is a job's page. `expected` if the link to it looked like one."""
        title = self._title(link_text)
        if not title or OPEN_APPLICATION.search(title) or _CLOSED.search(self.text):
            return None
        sections = {found.lower() for found in _SECTION.findall(self.text)}
        is_named, can_apply = bool(GENDERS.search(title) or _ROLE.search(title)), bool(_APPLY.search(self.text))
        if is_named + expected + can_apply + bool(sections) < 2 or not (is_named or expected or len(sections) > 1):
            return None
        if not (is_named or sections) and self._main and len(self._main.css("a[href]")) > 5:
            return None  # a department's list
        place = _PLACE.search(self.text)
        location = place[1] if place else self._main and text_at(self._main, '[class*="location" i]:not(label, form *)')
        return Posting(
            url,
            title,
            url,
            location=location if location and len(location) < 100 else None,
            description_html=self._markup,
        )

    def _title(self, link_text: str) -> str | None:
        """The heading that the link names, else the first: a site's name or slogan can be an <h1> too."""
        texts = (
            (node.tag, tidy_line(node.text(separator=" ").replace("\xad", ""))) for node in self._page.css("h1, h2")
        )
        headings = [(tag, text) for tag, text in texts if text and len(text) < 200 and _may_be_title(text)]
        linked = (text for _, text in headings if link_text.casefold().startswith(text.casefold()))
        firsts = [text for tag, text in headings if tag == "h1"]
        named = (text for text in firsts if GENDERS.search(text) or _ROLE.search(text))
        return next(linked, None) or next(named, None) or next(reversed(firsts), None)


def _may_be_title(text: str) -> bool:
    is_generic = _NO_TITLE.search(text) or (_CAREERS.search(text) and not _ROLE.search(text))
    return bool(GENDERS.search(text)) or not is_generic
