import pytest

from jobspiders.ingest.snapshot_rows import Published
from jobspiders.rules.posting_fields import FIELDS, reader, selected


def test_what_the_owner_or_their_profile_decided_is_private():
    assert set(FIELDS) - {field.name for field in selected(public=True, text=True)} == {
        *("skills_llm", "filtered", "score", "criteria_score", "reasoning", "role_tag", "verdict", "decision"),
        *("note", "delisted_at", "delisted_reason", "applied_earlier", "fit", "to_check", "skip_reason"),
    }


def test_a_public_output_cannot_ask_for_a_private_field():
    with pytest.raises(ValueError, match="private: note"):
        reader(["title", "note"], public=True)


def test_a_snapshot_row_adds_only_two_fields_of_its_own():
    assert set(Published.__struct_fields__) - set(FIELDS) == {"stated_countries", "unplaced"}
