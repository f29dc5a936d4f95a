"""Puts help with applying into the form that the owner's MCP server returns."""

import msgspec

from jobspiders.rules.claims import Claim
from jobspiders.triage.applications.preparing import NO_CV, Help
from jobspiders.triage.chat.tool import Json


def help_as_json(found: Help) -> Json:
    """Return the requirements and the draft as JSON, with a warning if the home has no CV."""
    result: Json = {"requirements": [each._asdict() for each in found.requirements], "draft": None}
    if draft := found.draft:
        parts = {"assessment": draft.assessment, "cv_wording": draft.cv_wording, "cover_letter": draft.cover_letter}
        result["draft"] = {"made_at": msgspec.to_builtins(draft.made_at)} | {
            name: [_claim(each) for each in claims] for name, claims in parts.items()
        }
    return result if found.has_cv else result | {"warning": NO_CV}


def _claim(claim: Claim) -> Json:
    return claim._asdict() | {"cv_lines": [each._asdict() for each in claim.cv_lines]}
