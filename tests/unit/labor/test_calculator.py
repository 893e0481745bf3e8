from datetime import date
from decimal import Decimal

import pytest
from pydantic import ValidationError

from mundap.labor.book import built_in_book
from mundap_shared.errors import Code
from mundap_shared.wire.labor import LaborCostInput
from tests.unit.labor.estimates import ARC, FORMWORK, TIG, item, price, refusal, warns

CONCRETE = "레디믹스트콘크리트 타설 인력운반 타설 무근구조물"
BRICK = "벽돌 쌓기 시공높이 3.6m 이하"
TILE = "타일 압착 붙이기 타일규격(㎡) 0.04~0.10 이하"


@pytest.mark.parametrize(
    ("label", "quantity", "fields", "total"),
    [
        (ARC, 10, {}, 831_560),
        (ARC, 9, {"unit": "포인트"}, 748_404),
        (TIG, 10, {}, 1_245_240),
        (TIG, 10, {"excluded_trades": ["특별인부"]}, 851_850),
        (TIG, 20, {"excluded_trades": ["특별 인부"]}, 1_703_700),
        ("강관용접 TIG용접 100 SCH 80", 35, {}, 2_712_360),
        ("강관용접 전기아크용접 200 SCH 20", 10, {}, 821_760),
        ("강관용접 TIG용접 32 SCH 40", 8, {}, 260_816),
        ("강관용접 전기아크용접 150 SCH 40", 6, {"excluded_trades": ["특별인부"]}, 391_152),
        ("일반밸브 및 콕류 설치 32~50", 24, {}, 442_344),
        ("일반밸브 및 콕류 설치 100", 6, {}, 428_604),
        (CONCRETE, 300, {"unit": "헤베", "thickness_mm": 150}, 2_626_515),
        (FORMWORK, 500, {}, 18_200_500),
        ("유로폼 설치 및 해체 복잡", 500, {}, 25_484_000),
        ("강관비계 설치 및 해체 10m 이하", 800, {}, 15_001_600),
        ("강관비계 설치 및 해체 10m 초과~20m 이하", 800, {}, 18_284_800),
        (f"{BRICK} 0.5B", 40, {"unit": "m", "height_m": 3}, 4_763_400),
        (f"{BRICK} 1.0B", 120, {}, 7_945_920),
        (f"{TILE} 바닥면", 85.5, {}, 3_620_668),
        (f"{TILE} 벽면", "85.5", {}, 4_336_816),
    ],
)
def test_totals(label, quantity, fields, total):
    assert price(item(label, quantity, **fields)).total_labor_cost == total


@pytest.mark.parametrize(("method", "total"), [("전기아크용접", 810_870), ("TIG용접", 1_037_390)])
def test_the_date_chooses_the_wages(method, total):
    result = price({"section_id": "13-2-3", "method": method, "spec": "200 sch20", "quantity": 10}, as_of="2026-08-31")
    assert (result.total_labor_cost, result.wages_effective_from) == (total, date(2026, 1, 1))


def test_lines_tools_and_the_grand_total():
    result = price(item(TIG))
    (priced,) = result.model_dump(mode="json")["items"]
    assert [line["amount"] for line in priced["lines"]] == [85_185, 39_339.3]
    assert (priced["unit_cost"], result.total_tool_cost, result.rounded_total) == (124_524, 37_350, 1_282_000)
    assert str(result.citations[0]) == "2026 건설공사 표준품셈 기계설비 13-2-3"


def test_every_item_has_a_price():
    result = price(*({"entity_id": norm.entity_id, "quantity": 1} for norm in built_in_book().norms))
    assert all(line.amount > 0 for priced in result.items for line in priced.lines)


def test_what_is_not_priced_is_said():
    result = price(item("암쌓기", 5000), item("밸브 취부 Flange Type 50 10.5kg/㎠", excluded_trades=["목수"]))
    assert result.items[1].tool_cost is None
    assert all(warns(result, words) for words in ("기계경비", "공구손료", "[주]", "목수가 없어"))


def test_an_unsurveyed_trade_takes_its_last_wage_and_says_so():
    result = price(item("아스팔트싱글 설치", 100))
    assert result.items[0].lines[0].wage_effective_from == date(2026, 1, 1)
    assert warns(result, "지붕잇기공은")


def test_a_trade_with_no_wage_is_refused_by_name():
    error = refusal(item("자갈고르기"), as_of="2025-10-01")
    assert error.code is Code.WAGE_MISSING
    assert "궤도공" in error.message
    assert refusal(item(ARC), as_of="2024-12-31").message.startswith("as_of")


def test_a_newer_table_is_due():
    assert not warns(price(item(ARC), as_of="2026-12-31"), "등록되지 않아")
    assert warns(price(item(ARC), as_of="2027-01-01"), "2027년 1월 1일부터")


@pytest.mark.parametrize(
    ("kind", "value", "percent"),
    [
        *[("height", v, p) for v, p in [(9.9, 0), (10, 5), (20, 8), (59, 20), (61, 24), (75, 28)]],
        *[("floor", v, p) for v, p in [(1, 0), (5, 1), (6, 3), (30, 7), (31, 8), (36, 9)]],
        *[("working_hours", v, p) for v, p in [(2, 50), (2.5, 35), (6, 15), (7, 0)]],
        *[("road_lanes", v, p) for v, p in [(2, 30), (4, 25), (6, 20)]],
        ("lift_height", 65, 14),
        ("basement", 3, 3),
        ("heat_hours", 5, 10),
    ],
)
def test_surcharge_bands(kind, value, percent):
    assert price(item(ARC, surcharges=[{"kind": kind, "value": value}])).items[0].surcharges[0].percent == percent


def test_surcharges_add_on_a_base_that_holds_the_footnotes():
    (priced,) = price(item(ARC, surcharges=["night", {"kind": "height", "value": 15}, "nozzle"])).items
    assert priced.lines[0].days == Decimal("0.287") * Decimal("1.5") * Decimal("1.3")
    assert priced.tool_cost == price(item(ARC, surcharges=["nozzle"], wage_premium_percent=50)).total_tool_cost


def test_a_wage_premium_multiplies():
    assert price(item(ARC, 1, surcharges=["night"], wage_premium_percent=50)).total_labor_cost == 155_919


def test_tig_on_alloy_steel_changes_the_welder():
    assert price(item(TIG, surcharges=["alloy_steel"])).items[0].lines[0].trade == "플랜트특수용접공"


def test_a_footnote_on_a_crew_changes_its_output():
    (priced,) = price(item(FORMWORK, 500, output_change_percent=-17)).items
    assert (priced.daily_output, priced.lines[0].days) == (Decimal("29.05"), Decimal("0.138"))


@pytest.mark.parametrize(("quantity", "charged"), [(10, "17.5"), (17.5, "17.5"), (18, "35"), (35, "35"), (36, "36")])
def test_the_small_job_minimum_is_an_option(quantity, charged):
    assert price(item(FORMWORK, quantity), small_job_minimum=True).items[0].charged_quantity == Decimal(charged)
    plain = price(item(FORMWORK, quantity))
    assert plain.items[0].charged_quantity == quantity
    assert warns(plain, "소규모") == (quantity != Decimal(charged))


@pytest.mark.parametrize(("quantities", "charged"), [((14, 10), (Decimal("16.8"), 12)), ((21, 15), (21, 15))])
def test_mixed_sizes_are_judged_on_their_summed_days(quantities, charged):
    items = map(item, (FORMWORK, "유로폼 설치 및 해체 복잡"), quantities)
    assert tuple(priced.charged_quantity for priced in price(*items, small_job_minimum=True).items) == charged


@pytest.mark.parametrize(
    ("label", "quantity", "unit", "converted"),
    [
        (FORMWORK, 100, "평", "330.58"),
        ("부대철골 설치", 2500, "kg", "2.5"),
        (FORMWORK, 7, "m2", "7"),
        (ARC, 3, "개", "3"),
    ],
)
def test_units_of_one_dimension_convert(label, quantity, unit, converted):
    assert price(item(label, quantity, unit=unit)).items[0].quantity == Decimal(converted)


@pytest.mark.parametrize(
    ("label", "fields", "field"),
    [
        (ARC, {"unit": "m"}, "unit"),
        (ARC, {"unit": "다이인치"}, "unit"),
        ("Flange 취부 Screwed Type 50 21kg/㎠", {"unit": "개"}, "unit"),
        (CONCRETE, {"unit": "㎡"}, "thickness_mm"),
        (FORMWORK, {"unit": "m"}, "height_m"),
        (ARC, {"excluded_trades": ["플랜트용접공"]}, "excluded_trades"),
        (ARC, {"output_change_percent": 10}, "output_change_percent"),
        (ARC, {"surcharges": ["night", "night"]}, "surcharges[1].kind"),
        (ARC, {"surcharges": ["cramped", "scattered"]}, "surcharges[1].kind"),
        (ARC, {"surcharges": ["height"]}, "surcharges[0].value"),
        (ARC, {"surcharges": ["alloy_steel"]}, "surcharges[0].percent"),
        (ARC, {"surcharges": [{"kind": "night", "percent": 30}]}, "surcharges[0].percent"),
        (TIG, {"surcharges": ["pressure_test"]}, "surcharges[0].kind"),
        (
            "강관비계 설치 및 해체 10m 이하",
            {"surcharges": [{"kind": "height", "value": 15}]},
            "surcharges[0].kind",
        ),
    ],
)
def test_a_refusal_names_the_item_and_field(label, fields, field):
    assert refusal(item(ARC), item(label, **fields)).message.startswith(f"items[1].{field}: ")


@pytest.mark.parametrize(
    ("named", "field"),
    [
        ({"entity_id": "nothing"}, "entity_id"),
        ({"section_id": "99-9-9"}, "section_id"),
        ({"section_id": "1-3-1"}, "division"),
        ({"section_id": "13-2-3", "spec": "200 SCH 40"}, "method"),
        ({"section_id": "13-2-3", "method": "전기아크용접", "spec": "32 SCH 40"}, "spec"),
    ],
)
def test_an_item_that_the_book_lacks(named, field):
    error = refusal({**named, "quantity": 1})
    assert (error.code, error.details["fields"][0]["field"]) == (Code.NORM_NOT_FOUND, f"items[0].{field}")


@pytest.mark.parametrize("quantity", [0, -1, True, None, "1e3", "열", 10**9, 1e-7, float("inf"), 0.1 + 0.2, 10**400])
def test_a_quantity_is_a_plain_positive_number(quantity):
    with pytest.raises(ValidationError):
        LaborCostInput(items=[item(ARC, quantity)])


def test_limits():
    assert len(price(*[item(ARC)] * 2000).items) == 2000
    with pytest.raises(ValidationError):
        LaborCostInput(items=[item(ARC)] * 2001)
    assert "한도" in refusal(*[item(TIG, 999_999_999)] * 9).message
