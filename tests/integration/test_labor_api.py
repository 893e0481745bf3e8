"""The labor routes, and a labor conversation as it is stored."""

from urllib.parse import quote

import pytest

from mundap.labor.book import built_in_book
from mundap_local import cli
from tests.support import Client

TIG = {"division": "기계설비", "section_id": "13-2-3", "method": "TIG용접", "spec": "200 SCH 40", "quantity": 10}
WELDS = "강관용접 TIG 200A SCH 40 10개소 노무비"


def metadata(turn):
    return turn["assistant_message"]["metadata"]


def total(turn):
    return metadata(turn)["calculation"]["total_labor_cost"]


def test_an_item_is_found_and_priced(client):
    (item,) = client.get(f"/api/norms?q={quote('8인치 알곤 용접 sch40')}").data["items"]
    for asked in (TIG, {"entity_id": item["entity_id"], "quantity": 10}):
        assert client.post("/api/calculate/labor-cost", {"items": [asked]}).data["total_labor_cost"] == 1_245_240


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"unit": "m"}, "LABOR.UNIT_MISMATCH"),
        ({"spec": "201 SCH 40"}, "LABOR.NORM_NOT_FOUND"),
        ({"quantity": -1}, "REQUEST.INVALID"),
    ],
)
def test_what_cannot_be_priced_is_refused(sqlite, change, code):
    assert Client(sqlite).post("/api/calculate/labor-cost", {"items": [TIG | change]}).error["code"] == code


@pytest.mark.parametrize("query", ["", "?q=", f"?q={'a' * 201}", "?q=a&cursor=x"])
def test_a_bad_search_is_refused(sqlite, query):
    assert Client(sqlite).get(f"/api/norms{query}").error["code"] == "REQUEST.INVALID"


def test_the_estimate_is_kept_with_its_document_and_can_be_priced_again(client):
    turn = client.say("t", WELDS, "산출서 만들어줘")
    artifact = client.get("/api/topics/t/artifacts/1").data
    assert turn["artifact"]["filename"] == "estimate.md"
    for text in ("제1호표", "124,524", "1,245,240", "2026년 9월 1일", "기계설비 13-2-3", "공구손료", "부가가치세"):
        assert text in artifact["content"]
    again = client.post("/api/calculate/labor-cost", artifact["data"]["input"]).data
    assert again == artifact["data"]["result"] == metadata(turn)["calculation"]


def test_a_hundred_items_fit_and_one_more_is_refused(client):
    welds = [norm for norm in built_in_book().section("13-2-3") if norm.method == "TIG용접"][:100]
    client.say("t", "\n".join(f"{norm.label} 12개소" for norm in welds), "야간, 고소 25m, 협소, 노즐, 백링 할증")
    assert "100개까지" in client.say("t", "유로폼 보통 500헤베 추가")["assistant_message"]["content"]
    turn = client.say("t", "산출서 만들어줘")
    assert [item["entity_id"] for item in metadata(turn)["calculation"]["items"]] == [norm.entity_id for norm in welds]
    assert "제100호표" in client.get("/api/topics/t/artifacts/1").data["content"]


def test_a_clients_context_starts_a_topic_and_never_changes_one(client):
    context = metadata(client.say("first", WELDS))["session_context"]
    assert context | {"last_entity_id": None} == {
        "last_entity_id": None,
        "last_work_name": "강관용접",
        "last_spec": "200 SCH 40",
        "last_quantity": 10,
        "last_section_id": "13-2-3",
    }

    def ask(question, **extras):
        return client.post("/api/chat", {"question": question, **extras}).data

    assert total(ask("노무비 계산해줘", session_context=context)) == 1_245_240
    assert total(ask("20개소", entity_id=context["last_entity_id"])) == 2_490_480
    assert total(ask("200A SCH 40 10개소", section_id="13-2-3")) == 831_560
    assert total(ask("노무비 계산해줘", id="first", session_context=context | {"last_quantity": 99})) == 1_245_240
    assert metadata(ask("부모님께 1억 받았어요", session_context=dict.fromkeys(context)))["skill"] == "gift_tax"


@pytest.mark.parametrize(
    "extras", [{"entity_id": "nothing"}, {"section_id": "99-9-9"}, {"session_context": {"last_quantity": -1}}]
)
def test_a_context_that_cannot_be_is_refused(sqlite, extras):
    assert Client(sqlite).post("/api/chat", {"question": "10개소", **extras}).status == 422


def test_an_imported_table_prices_the_next_message(tmp_path, capsys):
    wages = tmp_path / "wages.csv"
    wages.write_bytes('직종명,노임단가\n플랜트용접공,"300,000원"\n'.encode("cp949"))
    store = ["--data-dir", str(tmp_path / "data"), "--today", "2027-01-02"]
    assert cli.main(["rates", "import", str(wages), *store]) == 1
    assert cli.main(["rates", "import", str(wages), "--effective-from", "2027-01-01", *store]) == 0
    assert cli.main(["chat", *store, "강관용접 200A SCH 40 10개소 노무비"]) == 0
    assert "861,000원" in capsys.readouterr().out
