from tests.scoring.seeker import seeker  # noqa: F401
