from jobspiders.config.profile import Prefilter, Profile
from jobspiders.items import utc_now
from jobspiders.rules.checks import Job
from jobspiders.rules.prefilter import ProfileFilter, first_rejection


def rejection_reason(wanted, posting, facts, *, description_pending=False):
    """Return why these conditions filter out the posting, or None. As in a crawl, the title is checked first."""
    filters = ProfileFilter(Profile(Prefilter(**wanted)))
    job = Job(posting, facts, utc_now(), None, description_pending)
    return first_rejection([filters.work.check_title, *filters.conditions], job)
