"""Puts search words into a request for a board's listing."""

import json

from scrapy import Request
from w3lib.url import add_or_replace_parameter, url_query_parameter


def with_words(request: Request, field: str, words: str) -> Request | None:
    """Return the request with `words` in a query parameter or JSON key that it has, or None if it has no such field.

    A dot in `field` separates the keys of nested objects.
    """
    if url_query_parameter(request.url, field, keep_blank_values=True) is not None:
        return request.replace(url=add_or_replace_parameter(request.url, field, words))
    if not request.body.startswith(b"{"):
        return None
    *parents, key = field.split(".")
    body = holder = json.loads(request.body)
    for parent in parents:
        holder = holder.get(parent, {})
    if key not in holder:
        return None
    holder[key] = words
    return request.replace(body=json.dumps(body))
