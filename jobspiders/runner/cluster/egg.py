"""Packs the running package for Scrapyd. `scrapyd-deploy` needs a checkout, which an installed jobspiders lacks."""

import io
import zipfile
from functools import cached_property

from jobspiders import __version__
from jobspiders.runner.cluster.node_config import package_files, package_hash

_METADATA = {
    "EGG-INFO/PKG-INFO": f"Metadata-Version: 2.1\nName: jobspiders\nVersion: {__version__}\n".encode(),
    "EGG-INFO/entry_points.txt": b"[scrapy]\nsettings = jobspiders.settings\n",
}


class Egg:
    """The running package as a zip file, with a hash of its files."""

    def __init__(self) -> None:
        self._files = package_files()
        self.code_hash = package_hash(self._files)

    @cached_property
    def content(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as egg:
            for path, content in (self._files | _METADATA).items():
                egg.writestr(path, content)
        return packed.getvalue()
