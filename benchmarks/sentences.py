"""Counts the sentences whose conditions are all read as labelled: `python -m benchmarks.sentences [FILE]`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.parsing.wishes.reader import read_sentence

LABELLED = Path(__file__).with_name("sentences.yaml")


def differences(path: Path = LABELLED) -> Iterator[tuple[str, dict[str, tuple[object, object]]]]:
    """Yield each sentence, with what was expected and what was read for each condition that differs."""
    occupations, skills = load_occupations(), Lexicon.load()
    for sentence, expected in yaml.load(path.read_text("utf-8"), yaml.BaseLoader).items():
        read = read_sentence(sentence, occupations, skills).conditions()
        pairs = {key: (expected.get(key), read.get(key)) for key in expected | read}
        yield sentence, {key: pair for key, pair in pairs.items() if _values(pair[0]) != _values(pair[1])}


def _values(value: object) -> set[str]:
    return {str(each).lower() for each in (value if isinstance(value, list) else [value])}


def main() -> None:
    results = dict(differences(*map(Path, sys.argv[1:])))
    for sentence, wrong in results.items():
        for key, (expected, read) in wrong.items():
            print(f"{sentence}\n    {key}: expected {expected}, read {read}")
    print(f"{sum(not wrong for wrong in results.values())} of {len(results)} sentences were read exactly")


if __name__ == "__main__":
    main()
