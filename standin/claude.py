"""A fake Claude API, with messages, tool use and batches.

Set `web.claude.reply` to one of the failures below, or to any function of a request's body. It returns a `Reply`,
a dict (sent as JSON text), a str, or an `Answer` that is sent as it is.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from standin.exchange import Answer, Ask

Json = dict[str, Any]

_MIN_CACHED_LENGTH = 512  # Tokens; a shorter prefix silently goes uncached.
_FILLER = {"and", "the", "for", "of", "to", "in", "ii", "iii"}


@dataclass
class Reply:
    text: str
    stop_reason: str = "end_turn"
    tool_inputs: tuple[Json, ...] = ()  # Each is one use of the request's first tool.


def using(*tool_inputs: Json) -> Reply:
    return Reply("", "tool_use", tool_inputs)


def tool_results(body: Json) -> list[Json]:
    """Return the results of the last tool uses, if the request ends with any."""
    return _blocks(body["messages"][-1], "tool_result")


def search_then_answer(body: Json) -> Reply | Json:
    """Search for the question as it stands, and reply with the first five results."""
    if not (results := tool_results(body)):
        return using({"text": _text(body["messages"][-1]["content"])})
    found = [] if results[0].get("is_error") else json.loads(results[0]["content"])["postings"][:5]
    answer = f"The closest is {found[0]['title']}." if found else "Nothing that is listed fits."
    return {"answer": answer, "postings": [posting["id"] for posting in found]}


def draft_from_cv(body: Json) -> Json:
    """Draft an application from the CV's three longest lines, with one claim that no line backs."""
    lines = re.findall(r"^(\d+): (.*)", _text(body["messages"][-1]["content"]).partition("<cv>")[2], re.M)
    cited = [
        {"text": text.lstrip("-• "), "is_claim": True, "sources": [{"line": int(number), "quote": text}]}
        for number, text in sorted(lines, key=lambda line: -len(line[1]))[:3]
    ]
    greeting, invented, closing = (
        {"text": text, "is_claim": text.startswith("I "), "sources": []}
        for text in ("Dear hiring team,", "I have led a team of 40.", "Kind regards,")
    )
    return {"assessment": cited[:1], "cv_wording": cited[1:2], "cover_letter": [greeting, *cited, invented, closing]}


def as_asked(body: Json) -> Reply | Json:
    if "cover_letter" in json.dumps(body.get("output_config", {})):
        return draft_from_cv(body)
    return search_then_answer(body) if "tools" in body else score_by_title(body)


def postings(body: Json) -> dict[str, str]:
    """Return the title of each posting in a request, by id."""
    text = "\n".join(_text(message["content"]) for message in body["messages"])
    return dict(re.findall(r'<posting id="([^"]+)">\ntitle: (.*)', text))


def score_by_title(body: Json) -> Json:
    """Score each posting by the share of its title's words that the profile has."""
    profile = _text(body.get("system", "")).split("<profile>")[-1].split("</profile>")[0]
    stems = {word[:6] for word in _words(profile)}
    return {"scores": [_score(posting_id, title, stems) for posting_id, title in postings(body).items()]}


def rate_limited(body: Json) -> Answer:
    return error(429, "rate_limit_error", "This request would exceed your rate limit.")


def overloaded(body: Json) -> Answer:
    return error(529, "overloaded_error", "Overloaded")


def out_of_credit(body: Json) -> Answer:
    return error(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API.")


def refusal(body: Json) -> Reply:
    return Reply("", "refusal")


def max_tokens(body: Json) -> Reply:
    text = json.dumps(score_by_title(body))
    return Reply(text[: len(text) // 2], "max_tokens")


def malformed(body: Json) -> Reply:
    return Reply("Here are the scores: {p1: high}")


def error(status: int, kind: str, message: str) -> Answer:
    """Return an API error, with a header that spares tests the SDK's own backoff."""
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return Answer.json(body, status, headers={"retry-after-ms": "1"})


class Claude:
    def __init__(self) -> None:
        self.requests: list[Json] = []  # The body of every message asked for, alone or in a batch.
        self.reply: Callable[[Json], Reply | Json | str | Answer] = as_asked
        self.batches: dict[str, list[Json]] = {}  # The results of each, by id.
        self.batches_end = True  # While false, every batch stays in progress.
        self._cached: set[str] = set()

    def answer(self, request: Ask) -> Answer:
        if not (request.headers.get("Authorization") or request.headers.get("X-Api-Key")):
            return error(401, "authentication_error", "An API key is required.")
        match request.method, request.path.split("/")[2:]:
            case "POST", ["messages"]:
                return self._message(json.loads(request.body), "standard")
            case "POST", ["model", model, "invoke"]:  # Bedrock
                return self._message(json.loads(request.body) | {"model": model}, "standard")
            case "POST", ["projects", *_, "models", action]:  # Vertex
                return self._message(json.loads(request.body) | {"model": action.partition(":")[0]}, "standard")
            case "POST", ["messages", "batches"]:
                return self._create_batch(json.loads(request.body)["requests"])
            case "GET", ["messages", "batches", batch_id] if batch_id in self.batches:
                return self._batch(batch_id, f"{request.url}/results" if self.batches_end else None)
            case "GET", ["messages", "batches", batch_id, "results"] if batch_id in self.batches:
                lines = "".join(f"{json.dumps(result)}\n" for result in self.batches[batch_id])
                return Answer(200, lines, "application/x-jsonl")
        return error(404, "not_found_error", "Not found")

    def _message(self, body: Json, tier: str) -> Answer:
        self.requests.append(body)
        if not _is_every_tool_use_answered(body["messages"]):
            return error(400, "invalid_request_error", "Each tool_use must have a tool_result in the next message.")
        reply = self.reply(body)
        if isinstance(reply, Answer):
            return reply
        if not isinstance(reply, Reply):
            reply = Reply(reply if isinstance(reply, str) else json.dumps(reply))
        # Current models think first, so the text is not the first block.
        thinking = {"type": "thinking", "thinking": "", "signature": "stand-in"}
        blocks: list[Json] = [{"type": "text", "text": reply.text}] if reply.text else []
        for number, tool_input in enumerate(reply.tool_inputs):
            use = {"id": f"toolu_{len(self.requests)}_{number}", "name": body["tools"][0]["name"], "input": tool_input}
            blocks.append({"type": "tool_use"} | use)
        message = {
            "id": f"msg_{len(self.requests):08}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": [thinking, *blocks] if blocks else [],
            "stop_reason": reply.stop_reason,
            "stop_sequence": None,
            "usage": self._usage(body, reply) | {"service_tier": tier},
        }
        return Answer.json(message)

    def _usage(self, body: Json, reply: Reply) -> Json:
        system = body.get("system", "")
        prompt = _text(system)
        is_marked = not isinstance(system, str) and any("cache_control" in block for block in system)
        cached = _tokens(prompt) if is_marked and _tokens(prompt) >= _MIN_CACHED_LENGTH else 0
        written = 0 if prompt in self._cached else cached
        if cached:
            self._cached.add(prompt)
        for_an_hour = written if '"ttl": "1h"' in json.dumps(system) else 0
        asked = sum(_tokens(_text(message["content"])) for message in body["messages"])
        return {
            "input_tokens": asked + _tokens(prompt) - cached,
            "output_tokens": _tokens(reply.text),
            "cache_creation_input_tokens": written,
            "cache_read_input_tokens": cached - written,
            "cache_creation": {
                "ephemeral_5m_input_tokens": written - for_an_hour,
                "ephemeral_1h_input_tokens": for_an_hour,
            },
        }

    def _create_batch(self, requests: list[Json]) -> Answer:
        ids = {request["custom_id"] for request in requests}
        if len(ids) < len(requests) or not all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in ids):
            return error(400, "invalid_request_error", "custom_id must be unique and match ^[a-zA-Z0-9_-]{1,64}$")
        batch_id = f"msgbatch_{len(self.batches) + 1:08}"
        results = [{"custom_id": request["custom_id"], "result": self._result(request)} for request in requests]
        self.batches[batch_id] = results[::-1]  # Real results come in any order.
        return self._batch(batch_id, None)

    def _result(self, request: Json) -> Json:
        answer = self._message(request["params"], "batch")
        kind, key = ("succeeded", "message") if answer.status == 200 else ("errored", "error")
        return {"type": kind, key: json.loads(answer.content)}

    def _batch(self, batch_id: str, results_url: str | None) -> Answer:
        now = datetime.now(UTC)
        states = [entry["result"]["type"] if results_url else "processing" for entry in self.batches[batch_id]]
        counted = ("processing", "succeeded", "errored", "canceled", "expired")
        batch = {
            "id": batch_id,
            "type": "message_batch",
            "processing_status": "ended" if results_url else "in_progress",
            "request_counts": {state: states.count(state) for state in counted},
            "created_at": now.isoformat(),
            "expires_at": (now + timedelta(days=1)).isoformat(),
            "ended_at": now.isoformat() if results_url else None,
            "results_url": results_url,
        }
        return Answer.json(batch)


def _score(posting_id: str, title: str, stems: set[str]) -> Json:
    words = _words(title)
    shared = [word for word in words if word[:6] in stems]
    season = re.search(r"(Spring|Summer|Fall|Winter) 20\d\d", title)
    return {
        "id": posting_id,
        "score": 10 + round(85 * len(shared) / max(1, len(words))),
        "reasoning": f"The role fits the profile on: {', '.join(shared)}." if shared else "Not the work you describe.",
        "season": season and season[0],
        "role_tag": words[0] if words else "other",
    }


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d]{2,}", text.lower()) if word not in _FILLER]


def _is_every_tool_use_answered(messages: list[Json]) -> bool:
    uses = [{block["id"] for block in _blocks(message, "tool_use")} for message in messages]
    results = [{block["tool_use_id"] for block in _blocks(message, "tool_result")} for message in messages]
    return [set(), *uses] == [*results, set()]


def _blocks(message: Json, kind: str) -> list[Json]:
    return [] if isinstance(content := message["content"], str) else [each for each in content if each["type"] == kind]


def _text(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(block.get("text") or _text(block.get("content", "")) for block in content)


def _tokens(text: str) -> int:
    return len(text) // 4
