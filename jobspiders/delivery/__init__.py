"""Takes matches to the user: digests by mail and chat, and a tracker in git.

These run every half minute, so what is slow to import (Jinja, smtplib, Apprise) waits until something is owed.
"""

from jobspiders.delivery.sending import Delivered, check_mail, deliver
from jobspiders.delivery.tracker import update_tracker

__all__ = ["Delivered", "check_mail", "deliver", "update_tracker"]
