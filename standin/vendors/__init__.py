"""What each applicant tracking system responses, one file a vendor."""

from standin.vendors.ashby import Ashby
from standin.vendors.base import Vendor
from standin.vendors.greenhouse import Greenhouse
from standin.vendors.lever import Lever
from standin.vendors.personio import Personio
from standin.vendors.recruitee import Recruitee
from standin.vendors.smartrecruiters import SmartRecruiters
from standin.vendors.workable import Workable
from standin.vendors.workday import Workday

VENDORS: dict[str, Vendor] = {
    vendor.__name__.lower(): vendor()
    for vendor in (Ashby, Greenhouse, Lever, Personio, Recruitee, SmartRecruiters, Workable, Workday)
}
