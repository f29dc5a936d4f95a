"""Whether a new posting is an earlier one, listed again under a new id."""

from collections.abc import Collection, Iterable, Mapping

from jobspiders.items import Board, Kind, Record


def link_repost(new: Record, twins: Iterable[Record], absent: Collection[str], boards: Mapping[int, Board]) -> None:
    """`twins` share the new posting's content key; `absent` are the ids that its board has stopped listing."""
    for old in sorted(twins, key=lambda record: record.first_seen_at):
        # A board's first read that repeats another source's postings is an employer that has changed its ATS.
        moved = new.backlog and new.source != old.source and min(new.kind, old.kind) >= Kind.PAGE
        left_behind = moved and (boards[old.board_id].trouble == "vacant" or not boards[old.board_id].watched)
        if old.closed_at or old.id in absent or left_behind:
            new.repost_of = old.id
        if moved:
            new.shown_at = new.shown_at or old.shown_at or old.decided_at
            new.sent_at = new.sent_at or old.sent_at or old.decided_at
