"""A watched estimate under newer wages."""

import pytest

from mundap.usecases.jobs.repricing import reprice
from tests.integration.watching import FORMWORK, Bus, edit, import_wages, notices, on, run, watch, watched
from tests.support import Client

SAVE = "산출서 만들어줘"
SUMMER = "2026-08-20"


def total(client, quantity, day):
    body = {"as_of": day, "items": [{"section_id": "6-3-3", "spec": "보통", "quantity": quantity}]}
    return client.post("/api/calculate/labor-cost", body).data["total_labor_cost"]


def versions(client):
    listed = client.all("/api/topics/t/artifacts")
    assert [artifact["version"] for artifact in listed] == list(range(1, len(listed) + 1))
    return [client.get(f"/api/topics/t/artifacts/{artifact['version']}").data for artifact in listed]


def totals(client):
    return [version["data"]["result"]["total_labor_cost"] for version in versions(client)]


def test_a_new_version_shows_the_difference_on_the_day_that_wages_change(services):
    client, bus = watched(on(services, SUMMER), FORMWORK, SAVE), Bus()
    assert run(reprice, services, "2026-08-31", bus).tally == {"checked": 1}
    assert run(reprice, services, "2026-08-31", bus).tally == {}
    for day in ("2026-09-01", "2026-09-01", "2026-09-02"):
        run(reprice, services, day, bus)

    old, new = total(client, 500, SUMMER), total(client, 500, "2026-09-01")
    (message,), (event,), (_, version) = notices(client), bus.events, versions(client)
    assert totals(client) == [old, new]
    assert (version["origin"], version["base_version"], version["message_id"]) == ("job", 1, message["id"])
    assert f"| 직접노무비 | {old:,} | {new:,} | {new - old:+,} |" in version["content"]
    assert f"{old:,}원 → **{new:,}원**" in message["content"]
    assert (event["previous_total_labor_cost"], event["total_labor_cost"], event["artifact_version"]) == (old, new, 2)


@pytest.mark.parametrize(
    "said", ["강관용접 200A SCH 40 10개소", "유로폼 보통 500헤베 그리고 강관용접 200A SCH 40 10개소"]
)
def test_the_version_is_the_one_that_chat_would_write_with_the_difference_added(sqlite, said):
    client = watched(on(sqlite, SUMMER), said)
    client.say("t", SAVE)
    run(reprice, sqlite, "2026-09-01")
    Client(on(sqlite, "2026-09-01")).say("t", SAVE)
    _, by_the_job, by_chat = (version["content"] for version in versions(client))
    assert by_the_job.partition("\n## 노임 변경에 따른 차이")[0] == by_chat


def test_an_import_counts_from_its_date_and_so_does_its_correction(sqlite):
    client = watched(sqlite, FORMWORK, SAVE)
    import_wages(sqlite, "2027-01-01", 형틀목공=300_000)
    run(reprice, sqlite, "2026-12-31")
    assert notices(client) == []
    expected = totals(client)
    for daily in ({}, {"형틀목공": 310_000}, {"용접공": 400_000}):
        if daily:
            import_wages(sqlite, "2027-01-01", **daily)
        run(reprice, sqlite, "2027-01-05")
        expected.append(total(client, 500, "2027-01-05"))
    assert totals(client) == expected[:3], "The estimate has no welder."


def test_the_saved_estimate_is_priced_whatever_was_tried_after_it(sqlite):
    client = watched(on(sqlite, SUMMER), FORMWORK, SAVE, "600헤베로 바꿔줘")
    run(reprice, sqlite, "2026-09-01")
    assert totals(client)[-1] == total(client, 500, "2026-09-01")
    assert "저장하신 산출서의 항목과 수량" in notices(client)[0]["content"]


def test_an_estimate_that_was_never_saved_follows_the_conversation(sqlite):
    client = watched(on(sqlite, SUMMER), "안녕하세요")
    run(reprice, sqlite, SUMMER)
    client.say("t", FORMWORK)
    run(reprice, sqlite, "2026-09-01")
    Client(sqlite).say("t", "600헤베로 바꿔줘")
    import_wages(sqlite, "2027-01-01", 형틀목공=300_000)
    run(reprice, sqlite, "2027-01-01")
    assert totals(client) == [total(client, 500, "2026-09-01"), total(client, 600, "2027-01-01")]
    assert f"{total(client, 600, '2026-12-25'):,}원 →" in notices(client)[-1]["content"]


def test_older_wages_that_the_user_asked_for_are_priced_again_only_once(sqlite):
    client = watched(sqlite, f"{FORMWORK} 2026년 상반기 노임으로", SAVE)
    run(reprice, sqlite)
    client.say("t", SAVE)
    run(reprice, sqlite)
    assert [version["origin"] for version in versions(client)] == ["chat", "job", "chat"]


def test_an_edited_estimate_is_priced_from_its_figures_and_a_restored_one_is_left(sqlite):
    client = watched(on(sqlite, SUMMER), FORMWORK, SAVE)
    client.post("/api/topics/t/artifacts", {"content": "# 직접 고친 산출서", "base_version": 1})
    run(reprice, sqlite, "2026-09-01")
    client.post("/api/topics/t/artifacts", {"restore": 1})
    run(reprice, sqlite, "2026-09-02")
    assert [version["origin"] for version in versions(client)] == ["chat", "edit", "job", "restore"]
    assert "직접 고치신 내용" in notices(client)[0]["content"]


def test_an_estimate_that_an_edit_took_back_is_left_alone(sqlite):
    client = Client(on(sqlite, SUMMER))
    edit(client, "u1", FORMWORK)
    edit(client, "u2", SAVE)
    watch(client)
    edit(client, "u1", "안녕하세요", messageId="u1")
    run(reprice, sqlite, "2026-09-01")
    assert notices(client) == []
