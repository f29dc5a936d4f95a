import pytest

from tests.exports.indexes import take_snapshot
from tests.exports.jobs import BARRED, CLERK, COOK, ENGINEER, FROM_MAIL, INBOX, QUILLMARK, REMOTIVE, read
from tests.support import User


@pytest.fixture
def owner(user):
    read(user, QUILLMARK, ENGINEER, COOK, CLERK)
    read(user, INBOX, FROM_MAIL)
    read(user, REMOTIVE, BARRED)
    return user


@pytest.fixture
def newcomer(web, tmp_path, request):
    user = User(tmp_path / "newcomer", web)
    if request.config.getoption("--postgres"):
        user.env["JOBSPIDERS_DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    user("init", "--empty")
    return user


@pytest.fixture
def folder(owner, tmp_path):
    """The owner's snapshot."""
    take_snapshot(owner, tmp_path / "www/jobs")
    return tmp_path / "www/jobs"
