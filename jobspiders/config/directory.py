"""The section of config.toml that says where the directory of boards comes from."""

from dataclasses import dataclass

DEFAULT_URL = "https://storage.stapply.ai/jobs/v1/manifest.json"
DEFAULT_CREDIT = (
    "The directory comes from ats-scrapers by Kalil Bouzigues (MIT), with rows from Latmay's list (CC BY 4.0) "
    "and Common Crawl."
)


@dataclass(frozen=True)
class Directory:
    default: bool = True
    extra: tuple[str, ...] = ()  # URLs, and paths that may be relative to the home

    @property
    def locations(self) -> list[str]:
        """The URLs and paths of all the directories, each once. The user's own come last, so their names win."""
        return list(dict.fromkeys((DEFAULT_URL, *self.extra) if self.default else self.extra))
