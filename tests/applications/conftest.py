import pytest

from tests.triage.conftest import read_board, zone  # noqa: F401
from tests.web.conftest import sites  # noqa: F401

CV = """\
Maria Okafor
Kansas City, MO | maria@example.org | (816) 555-0142

Experience
Registered Nurse, Medical ICU
Quillmark Hospital, Mar 2017 - Aug 2022
- Cared for ventilated adults in a 24-bed critical care unit, charting in Epic.
- Trained 6 new graduate nurses as a preceptor.
Cashier, Corner Market, 2010 - 2016

Education
BSN, University of Missouri, 2016

Licenses and Certifications
RN license, Missouri
BLS, ACLS, PALS (expired)
CDL Class A; Asbestos Abatement Certificate

Languages
English, Spanish (fluent), French (basic)

References
Dana Reyes, CPA
"""


@pytest.fixture
def cv_text():
    return CV
