"""Filing reminders: on their days, once, and for the case as it stands."""

from datetime import date, timedelta

import pytest

from mundap.store.addresses import Owner
from mundap.store.transaction import Transaction, transact
from mundap.usecases.jobs.reminders import remind
from mundap_shared.records import Lease
from tests.integration.watching import FORMWORK, GIFT, Bus, edit, notices, run, watch, watched
from tests.support import TODAY, Client

SPACE = Owner("owner").topic("t")


def daily(services, first=TODAY, last=date(2027, 4, 5)):
    """The day and the deadline of each reminder, when the job runs twice a day."""
    bus, given = Bus(), []
    for day in (str(first + timedelta(n)) for n in range((last - first).days + 1) for _ in range(2)):
        run(remind, services, day, bus)
        given += [(day, event["filing_deadline"]) for event in bus.events[len(given) :]]
    return given


def test_reminders_come_30_7_and_1_days_before(sqlite):
    client = watched(sqlite, GIFT)
    assert daily(sqlite) == [(day, "2027-02-01") for day in ("2027-01-02", "2027-01-25", "2027-01-31")]
    first, _, last = (message["content"] for message in notices(client))
    assert all(part in first for part in ("30일 남았어요", "2027년 2월 1일", "4,850,000원"))
    assert "내일" in last


def test_the_event_names_the_user_and_the_message_and_quotes_nothing(services):
    client, bus = watched(services, GIFT), Bus()
    run(remind, services, "2027-01-25", bus)
    (message,), (event,) = notices(client), bus.events
    assert event == {
        "kind": "filing_reminder",
        "id": event["id"],
        "user_id": "owner",
        "topic_id": "t",
        "message_id": message["id"],
        "artifact_version": None,
        "skill": "gift_tax",
        "filing_deadline": "2027-02-01",
        "days_before": 7,
        "days_left": 7,
    }


@pytest.mark.parametrize(
    ("day", "said"),
    [("2027-01-01", []), ("2027-01-28", ["4일 남았어요"]), ("2027-02-01", ["오늘이에요"]), ("2027-02-02", [])],
)
def test_a_late_run_gives_only_the_reminder_that_still_makes_sense(sqlite, day, said):
    client = watched(sqlite, GIFT)
    run(remind, sqlite, day)
    assert all(words in message["content"] for words, message in zip(said, notices(client), strict=True))


def test_a_topic_that_is_not_due_is_not_read_and_a_look_does_not_touch_it(sqlite):
    client = watched(sqlite, GIFT)
    client.say("unwatched", GIFT)
    before = client.get("/api/topics").data
    assert run(remind, sqlite).tally == {"checked": 1}
    assert run(remind, sqlite, "2027-01-01").tally == {}
    assert client.get("/api/topics").data == before


def test_reminders_follow_a_corrected_date(sqlite):
    client = watched(sqlite, GIFT)
    assert len(daily(sqlite, last=date(2027, 1, 10))) == 1
    client.say("t", "아니 증여일은 2026년 12월 3일이에요")
    assert daily(sqlite, date(2027, 1, 11)) == [
        (day, "2027-03-31") for day in ("2027-03-01", "2027-03-24", "2027-03-30")
    ]


def test_another_message_or_watching_again_repeats_no_reminder(sqlite):
    client = watched(sqlite, GIFT)
    run(remind, sqlite, "2027-01-02")
    client.say("t", "아니 2억이에요")
    watch(client, watching=False)
    run(remind, sqlite, "2027-01-03")
    watch(client)
    run(remind, sqlite, "2027-01-04")
    assert len(notices(client)) == 1


def test_a_case_may_be_watched_before_it_has_a_result_and_behind_another_skill(sqlite):
    client = watched(sqlite, "부모님께 1억 받았어요")
    run(remind, sqlite)
    client.say("t", "2026년 10월 15일이요", FORMWORK)
    assert len(daily(sqlite)) == 3


@pytest.mark.parametrize(
    "said",
    [
        "2026년 10월 15일에 아파트를 증여받았어요",
        "아버지가 2026년 7월 2일에 돌아가셨어요",
        "올해 10월에 아버지께 1억 받았어요",
        "아버지가 2026년 7월에 돌아가셨어요",
    ],
    ids=["gift", "estate", "a gift's month", "a death's month"],
)
def test_a_date_is_enough_for_reminders_which_then_give_no_amount(sqlite, said):
    client = watched(sqlite, said)
    assert [deadline for _, deadline in daily(sqlite)] == ["2027-02-01"] * 3
    assert all("세액은 확인할 내용이 남아" in message["content"] for message in notices(client))


@pytest.mark.parametrize(
    "said",
    [
        "올해 10월쯤 아버지께 1억 받았어요",
        "10월에 아버지께 1억 받았어요",
        "올해 아버지께 1억 받았어요",
        "1995년 10월에 아버지께 1억 받았어요",
        "올해 10월에 아버지께 1억 빌렸어요",
    ],
)
def test_no_deadline_is_guessed_from_a_month_that_is_not_sure_or_calls_for_no_return(sqlite, said):
    watched(sqlite, said)
    assert daily(sqlite, date(2027, 1, 25), date(2027, 1, 25)) == []


def test_a_second_gift_does_not_end_the_reminders_of_the_first_or_repeat_them(sqlite):
    client = watched(sqlite, GIFT)
    assert len(daily(sqlite, last=date(2027, 1, 10))) == 1
    client.say("t", "2026년 12월 1일에 아버지께 5천만원 또 받았어요")
    assert daily(sqlite, date(2027, 1, 11)) == [
        *((day, "2027-02-01") for day in ("2027-01-25", "2027-01-31")),
        *((day, "2027-03-31") for day in ("2027-03-01", "2027-03-24", "2027-03-30")),
    ]
    of_the_first = notices(client)[1]
    assert "2026년 10월 15일의 증여" in of_the_first["content"]
    assert of_the_first["metadata"]["calculation"] is None


def test_two_gifts_with_one_deadline_share_a_reminder_that_names_both(sqlite):
    client = watched(sqlite, "2026년 10월 15일에 아버지께 1억 받고 2026년 10월 20일에 또 1억 받았어요")
    run(remind, sqlite, "2027-01-25")
    (message,) = notices(client)
    assert all(part in message["content"] for part in ("14,550,000원", "2026년 10월 15일의 다른 증여"))


def test_an_estate_that_is_only_planned_for_has_no_reminders(sqlite):
    watched(sqlite, "아버지 재산이 30억인데 돌아가시면 상속세 얼마예요? 어머니와 자녀 2명이에요")
    assert [run(remind, sqlite, day).tally["messages"] for day in ("2026-12-25", "2027-05-31", "2027-06-29")] == [0] * 3


def test_a_gift_and_an_estate_in_one_topic_each_have_their_reminders(sqlite):
    client = watched(
        sqlite, GIFT, "아버지가 2026년 7월 2일에 돌아가시고 15억을 남기셨어요. 상속인은 어머니와 자녀 2명이에요"
    )
    assert [deadline for _, deadline in daily(sqlite)] == ["2027-02-01"] * 6
    assert [message["metadata"]["skill"] for message in notices(client)] == ["gift_tax", "inheritance_tax"] * 3


@pytest.mark.parametrize(
    "end",
    [
        lambda client: client.say("t", "취소"),
        lambda client: client.say("t", "사실 빌린 돈이에요"),
        lambda client: watch(client, watching=False),
        lambda client: edit(client, "u1", "안녕하세요", messageId="u1"),
        lambda client: client.request("DELETE", "/api/topics/t"),
    ],
    ids=["cancelled", "a loan", "unwatched", "rewound", "deleted"],
)
def test_reminders_end_with_the_case(sqlite, end):
    client = Client(sqlite)
    edit(client, "u1", GIFT)
    watch(client)
    run(remind, sqlite)
    end(client)
    assert daily(sqlite) == []
    assert sqlite.table.listing("reminders", None, 10) == []


def test_a_reminder_leaves_the_open_question_open(sqlite):
    client = watched(sqlite, GIFT)
    asked = client.say("t", FORMWORK.removesuffix(" 500헤베"))["assistant_message"]
    dialogue = Transaction(sqlite).get(SPACE.head).dialogue
    run(remind, sqlite, "2027-01-25")
    assert Transaction(sqlite).get(SPACE.head).dialogue == dialogue
    assert notices(client)[0]["content"].endswith(asked["content"].split("\n\n")[-1])
    turn = client.say("t", "500헤베")
    assert turn["user_message"]["seq_no"] == 6
    assert turn["assistant_message"]["metadata"]["calculation"]["total_labor_cost"] > 0


def test_a_topic_whose_reply_is_being_written_waits_for_the_next_run(sqlite):
    client = watched(sqlite, GIFT)

    def lease(minutes):
        until = sqlite.clock.now() + timedelta(minutes=minutes)
        transact(sqlite, lambda tx: tx.put_topic(SPACE, tx.get(SPACE.head), lease=Lease(token="x", until=until)))

    lease(5)
    assert run(remind, sqlite, "2027-01-25").tally == {"busy": 1}
    lease(-1)
    run(remind, sqlite, "2027-01-25")
    assert len(notices(client)) == 1
