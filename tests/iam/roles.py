"""The functions' roles in the template, and the calls that are held against them."""

import json
from typing import NamedTuple

from tests.stack import logical_id, transformed


class Call(NamedTuple):
    function: str
    action: str
    resource: str
    partition: str | None = None


class CallLog:
    def __init__(self, file):
        self._file = file

    def take(self):
        """The calls since this was last asked."""
        return {Call(*json.loads(line)) for line in self._file.readlines()}


def role(function):
    return transformed()[f"{logical_id(function)}Role"]["Properties"]


def grants(function):
    """Each action on a resource, with the partitions that it is limited to, or None."""
    granted = {}
    for policy in role(function)["Policies"]:
        for statement in policy["PolicyDocument"]["Statement"]:
            assert statement["Effect"] == "Allow"
            actions = [statement["Action"]] if isinstance(statement["Action"], str) else statement["Action"]
            granted |= {(action, _arn(statement["Resource"])): _partitions(statement) for action in actions}
    return granted


def assert_allowed(calls):
    def is_allowed(call):
        partitions = grants(call.function).get((call.action, call.resource), ())
        return partitions is None or call.partition in partitions

    denied = [call for call in calls if not is_allowed(call)]
    assert not denied, f"template.yaml does not allow {denied}"


def _arn(resource):
    return resource.get("Fn::Sub") or "${" + (resource.get("Ref") or ".".join(resource["Fn::GetAtt"])) + "}"


def _partitions(statement):
    condition = statement.get("Condition")
    return condition and condition["ForAllValues:StringEquals"]["dynamodb:LeadingKeys"]
