"""The ways in which a board fails."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, assert_never

from standin.exchange import Answer, Role

if TYPE_CHECKING:
    from standin.boards import Board

Fault = Literal[
    "404",
    "429",
    "500",
    "challenge",
    "maintenance",
    "cut-short",
    "dropped",
    "bad-row",
    "second-page-fails",
    "details-fail",
]

_ONLY_ON: dict[Fault, Role] = {"bad-row": "list", "second-page-fails": "later-page", "details-fail": "detail"}
_CHALLENGE = "<!doctype html><title>Just a moment...</title><p>Enable JavaScript and cookies to continue.</p>"
_MAINTENANCE = "<!doctype html><title>Maintenance</title><h1>This service is currently unavailable</h1>"


def with_fault(board: Board, good: Answer, not_found: Answer) -> Answer:
    """Return the response that the board's fault puts in place of `good`, and count it against `faults_left`."""
    fault = board.fault
    if fault is None or _ONLY_ON.get(fault, good.role) != good.role:
        return good
    if board.faults_left is not None:
        board.faults_left -= 1
        if board.faults_left <= 0:
            board.fault = board.faults_left = None
    return replace(_spoil(fault, board, good, not_found), role=good.role)


def _spoil(fault: Fault, board: Board, good: Answer, not_found: Answer) -> Answer:
    match fault:
        case "404":
            return not_found
        case "429":
            headers = {} if board.retry_after is None else {"Retry-After": str(board.retry_after)}
            return Answer.text("Too Many Requests", 429, headers=headers)
        case "500" | "second-page-fails" | "details-fail":
            return Answer.text("Internal Server Error", 500)
        case "challenge":
            return Answer(body=_CHALLENGE)
        case "maintenance":
            return Answer(body=_MAINTENANCE)
        case "cut-short":
            return replace(good, body=good.content[: len(good.content) // 2])
        case "dropped":
            return replace(good, dropped=True, etag=False)
        case "bad-row":
            return good  # Board.rows has put it in.
    assert_never(fault)
