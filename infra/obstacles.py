"""Why CloudFormation refused a deploy: what another try can get past, and else what to do."""

import re
from itertools import takewhile
from typing import Any, NamedTuple

SUPPORT = "https://console.aws.amazon.com/support/home"
UNVERIFIED = "account must be verified"
_MEMORY_CAP = r"MemorySize.*less than or equal to (\d+)"
_REMEDIES = {
    UNVERIFIED: f"Ask AWS Support to verify the account, at {SUPPORT}, and quote that message.",
    _MEMORY_CAP: f"Ask AWS Support to raise the account's limit on a function's memory, at {SUPPORT}.",
    "service control policy": "The account may be held to one region. Set AWS_REGION to that one.",
    "not authorized|Access ?Denied": "Use credentials that may create it, such as an administrator's.",
    "already exists": "Remove what has that name, or choose another: make deploy STACK=name",
    "(?i)limit ?exceeded|quota": "Ask for a higher limit under Service Quotas in the AWS console.",
}


class Cannot(Exception):
    """What stands in the way, and how to mend it."""


class Failure(NamedTuple):
    resource: str
    kind: str
    reason: str

    def __str__(self) -> str:
        remedies = (remedy for sign, remedy in _REMEDIES.items() if re.search(sign, self.reason))
        remedy = next(remedies, "Mend that, and run `make deploy` again.")
        return f"{self.resource} ({self.kind}) failed first: {self.reason}\n{remedy}"

    def way_past(self) -> tuple[dict[str, str], str]:
        """The parameters that avoid it, if any do, and what they mean."""
        if cap := re.search(_MEMORY_CAP, self.reason):
            return {"MemoryMb": cap[1]}, f"This account allows a function only {cap[1]} MB."
        if UNVERIFIED in self.reason and self.kind.startswith("AWS::CloudFront::"):
            return {"CloudFront": "waiting"}, "This account may not use CloudFront yet."
        return {}, ""


def first_failure(events: list[dict[str, Any]], seen: set[str]) -> Failure | None:
    """Events come newest first. After one resource fails, the others are cancelled and fail too."""
    failures = [
        Failure(event["LogicalResourceId"], event["ResourceType"], event.get("ResourceStatusReason", ""))
        for event in takewhile(lambda event: event["EventId"] not in seen, events)
        if event["ResourceStatus"].endswith("_FAILED")
    ]
    return next((each for each in reversed(failures) if not each.reason.endswith("cancelled")), None)
