"""Sends matches to the user: as digests by mail and to notification services, and as a tracker in git.

This runs every half minute, so Jinja, smtplib and Apprise, which are slow to import, are loaded only when there is
something to send.
"""

from jobspiders.delivery.sending import Delivered, check_mail, deliver
from jobspiders.delivery.tracker import update_tracker

__all__ = ["Delivered", "check_mail", "deliver", "update_tracker"]
