from datetime import date

import pytest

from jobspiders.errors import InputError
from jobspiders.parsing.tables.dates import DateColumn


def read(values, order=None):
    cells = [(f"line {line}", value) for line, value in enumerate(values, 2)]
    column = DateColumn(cells, order, "applied.csv")
    return [(moment := column.read(value, line)) and f"{moment:%Y-%m-%d %H:%M}" for line, value in cells]


@pytest.mark.parametrize(
    ("values", "order", "first"),
    [
        (["03/04/2027", "13/02/2027"], None, "2027-04-03 00:00"),
        (["3/4/27 2:30 PM", "2/13/27"], None, "2027-03-04 14:30"),
        (["03-04-2027", "", "31-01-2027"], None, "2027-04-03 00:00"),
        (["03.04.2027"], None, "2027-04-03 00:00"),
        (["03.04.2027", "02/13/2027"], None, "2027-04-03 00:00"),
        (["03.04.2027", "02.13.2027"], None, "2027-03-04 00:00"),
        (["04/04/2027"], None, "2027-04-04 00:00"),
        (["03/04/2027"], "mdy", "2027-03-04 00:00"),
        (["2027-03-04"], "dmy", "2027-03-04 00:00"),
        (["3-Apr-27"], None, "2027-04-03 00:00"),
        ([46431.5], None, "2027-02-13 12:00"),
        (["46431"], None, "2027-02-13 00:00"),
        ([date(2027, 2, 13)], None, "2027-02-13 00:00"),
        ([None, " "], None, None),
    ],
)
def test_a_column_settles_its_own_order(values, order, first):
    assert read(values, order)[0] == first


@pytest.mark.parametrize(
    ("values", "order", "message"),
    [
        (["2027-01-05", "03/04/2027"], None, "applied.csv, line 3: '03/04/2027' could .* --date-order dmy"),
        (["03/04/2027", "13.02.2027"], None, "line 2: '03/04/2027' could"),
        (["13/02/2027", "02/13/2027"], None, "line 2: '13/02/2027' has the day first, but line 3"),
        (["13/02/2027"], "mdy", "line 2: '13/02/2027' is not a date in the order mdy"),
        (["last week"], None, "line 2: 'last week' is not a date. Write it like"),
    ],
)
def test_doubt_is_refused(values, order, message):
    with pytest.raises(InputError, match=message):
        read(values, order)
