from jobspiders.parsing.places.packed_index import PackedIndex, pack


def test_it_gives_back_what_was_packed_and_can_ignore_spaces():
    # "plumless" and "buckeroo" have the same CRC-32.
    given = {"lee s summit": [1], "köln": [2, 3], "lees summit": [4], "plumless": [5], "": []}
    index = PackedIndex(pack(given), list[int])
    assert list(index.items()) == list(given.items())
    assert [index.get(key) for key in ("leessummit", "buckeroo", "\ud800")] == [None] * 3
    assert index.ignoring_spaces("leessummit") == {"lee s summit": [1], "lees summit": [4]}
    assert index.ignoring_spaces("buckeroo") == {}
    assert not PackedIndex(pack({}), int)
