"""Each call of each kind of write fails in turn, in every way. After a retry, all is as if nothing had failed."""

from contextlib import suppress
from dataclasses import replace

import pytest

from tests.faults import writes
from tests.faults.injection import Death, every_plan
from tests.faults.rig import PAST_THE_LEASE, AwsRig
from tests.faults.trials import check, rehearsal


def sabotaged(rig, request, plan):
    rig.saboteur.follow(plan)
    worked = False
    with suppress(Death):
        worked = request(rig)
    assert rig.saboteur.struck
    rig.saboteur.follow(None)
    return worked


def try_every_fault(rig, prepare, subtests):
    calls, expected = rehearsal(rig, prepare)
    for plan in every_plan(calls):
        with subtests.test(str(plan)), rig.trial():
            request = prepare(rig)
            earlier = len(rig.model.sessions)
            sabotaged(rig, request, plan)
            unrecorded = rig.model.sessions[earlier:] if plan.fault.lasts else []
            # Only a request that could not clean up may leave the topic to wait for its lease.
            if plan.fault.lasts:
                request(rig)
                rig.clock.ahead += PAST_THE_LEASE
            assert request(rig), "the retry failed"
            check(rig, request, expected, unrecorded)


@pytest.mark.parametrize("prepare", writes.WRITES)
def test_a_retry_leaves_what_one_request_would(rig, prepare, subtests):
    try_every_fault(rig, prepare, subtests)


@pytest.mark.parametrize("prepare", [writes.document_turn, writes.ask_for_a_report])
def test_a_retry_on_aws_leaves_what_one_request_would(prepare, subtests):
    try_every_fault(AwsRig(), prepare, subtests)


@pytest.mark.parametrize("prepare", [writes.new_topic, writes.document_turn, writes.question_about_a_stored_report])
def test_a_client_without_a_key_is_told_truly_whether_to_try_again(rig, prepare, subtests):
    calls, expected = rehearsal(rig, lambda rig: replace(prepare(rig), key=None))
    for plan in (plan for plan in every_plan(calls) if not plan.fault.lasts):
        with subtests.test(str(plan)), rig.trial():
            request = replace(prepare(rig), key=None)
            assert sabotaged(rig, request, plan) or request(rig)
            check(rig, request, expected)
