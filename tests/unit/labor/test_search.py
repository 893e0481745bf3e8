import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mundap.labor.book import built_in_book
from mundap.labor.lookup import find_norms
from mundap.labor.search.matching import search
from mundap_shared.wire.labor import Outcome
from tests.unit.labor.estimates import ARC, FORMWORK, TIG, TODAY, find


@pytest.mark.parametrize(
    "typed",
    [str, lambda label: f"{label} 품셈 알려줘", lambda label: unicodedata.normalize("NFKD", label).upper()],
    ids=["as printed", "in a sentence", "decomposed"],
)
def test_every_item_is_reached_by_its_label(typed):
    matches = ((norm, find(typed(norm.label))) for norm in built_in_book().norms)
    assert [norm.label for norm, m in matches if (m.outcome, m.items) != (Outcome.EXACT, (norm,))] == []


def test_every_item_is_reached_by_picking_options():
    def reached(*said):
        match = search(built_in_book(), TODAY, *said, default_method=False)
        if match.outcome is Outcome.EXACT:
            return list(match.items)
        assert match.outcome is Outcome.AMBIGUOUS, said
        assert len(said) < 6, said
        return [norm for option in match.choice.options for norm in reached(*said, option.text)]

    norms = built_in_book().norms
    found = {norm.entity_id for section_id in {n.section_id for n in norms} for norm in reached(section_id)}
    assert [norm.label for norm in norms if norm.entity_id not in found] == []


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ("강관용접 200mm SCH 40", ARC),
        ("200파이 SCH 40", ARC),
        ("강관용접200ASCH40", ARC),
        ("강 관 용 접 ２００Ａ 스케줄 40", ARC),
        ("강간용접 200A sch40", ARC),
        ("13-2-3 알곤 8인치 sch.40", TIG),
        ("유로퐁 보통", FORMWORK),
        ("합판거푸집 복잡", "합판거푸집 설치 및 해체 복잡"),
        ("건축설비 일반밸브 40A 설치 품셈", "일반밸브 및 콕류 설치 32~50"),
        ("레미콘 인력운반 타설 무근구조물", "레디믹스트콘크리트 타설 인력운반 타설 무근구조물"),
        ("강관비계, 높이 8m. 해체까지 계산해줘", "강관비계 설치 및 해체 10m 이하"),
        ("강관비계 높이 20m", "강관비계 설치 및 해체 10m 초과~20m 이하"),
        ("벽돌 반장쌓기 높이 3m 품셈", "벽돌 쌓기 시공높이 3.6m 이하 0.5B"),
        ("300각 타일 압착으로 바닥 붙이는 품", "타일 압착 붙이기 타일규격(㎡) 0.04~0.10 이하 바닥면"),
        ("단열재 공간넣기 80T", "단열재 공간넣기 두께(mm) 100 이하"),
        ("단열재 공간넣기 두께 5전", "단열재 공간넣기 두께(mm) 50 이하"),
        ("고무발포 배관보온 25T 50A", "일반마감 배관보온 고무발포보온재 50 보온두께 25mm 이하"),
        ("알루미늄창호 1200x2500 10개", "알루미늄창호 설치 1.0~3.0㎡ 이하"),
        ("앵커 볼트 φ22", "앵커 볼트 설치 24 이하"),
        ("pvc관 접착제 3인치", "경질관(PVC) 접착제 접합 및 배관 75"),
        ("철골 현장 세우기 20층", "철골 현장 세우기 30층 미만"),
        ("철골현장세우기6층미만", "철골 현장 세우기 6층 미만"),
    ],
)
def test_one_item(said, label):
    match = find(said)
    assert (match.outcome, [norm.label for norm in match.items]) == (Outcome.EXACT, [label])


@pytest.mark.parametrize(
    ("size", "spellings"),
    [
        (6, '1/8" 6A φ10.5'),
        (15, '1/2 ½" 0.5인치 21.7mm 22파이'),
        (32, '1-1/4" 1¼인치 1.25B 42.7파이'),
        (40, '1.5" 1인치반 1-1/2B 48파이'),
        (90, '3-1/2" DN90'),
        (200, '8" 8” 8B 8inch 200A DN200 200mm 200미리 φ200 Ø200 216파이 Φ216.3'),
        (550, "22인치 550A 558.8mm"),
    ],
)
def test_pipe_sizes(size, spellings):
    assert {find(f"{spelling} SCH 40").query.pipe_spec for spelling in spellings.split()} == {f"{size} SCH 40"}


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ((ARC, "TIG로 해줘"), TIG),
        ((TIG, "100에 스케줄 80"), "강관용접 TIG용접 100 SCH 80"),
        (("미장 2회", "높이 3m"), "모르타르 바름 시공높이 3.6m 이하 2회"),
        (("TIG용접 품셈", "100에 스케줄 80"), "강관용접 TIG용접 100 SCH 80"),
        (("200파이 SCH 40", "스케줄 20으로 바꾸면?"), "강관용접 전기아크용접 200 SCH 20"),
        (("강관 아크용접 32A SCH 40", "그럼 TIG로 해줘"), "강관용접 TIG용접 32 SCH 40"),
        (("유로폼 500헤베 노무비", "복잡", "보통으로 계산해줘"), FORMWORK),
        (
            ("강관비계 10m 이하", "그 800헤베가 전부 10m에서 20m 사이 구간이면?"),
            "강관비계 설치 및 해체 10m 초과~20m 이하",
        ),
        (("벽돌 반장쌓기 높이 3m", "한장쌓기로 바꿔줘"), "벽돌 쌓기 시공높이 3.6m 이하 1.0B"),
    ],
)
def test_a_later_message_adds_or_corrects(said, label):
    match = find(*said)
    assert (match.outcome, [norm.label for norm in match.items]) == (Outcome.EXACT, [label])


@pytest.mark.parametrize(
    ("said", "attribute"),
    [
        ("TIG용접", "pipe"),
        ("8인치 배관 용접", "schedule"),
        ("유로폼", "spec"),
        ("아시바", "work"),
        ("1-2-2", "work"),
        ("밸브 40A 설치", "work"),
    ],
)
def test_ambiguity_names_what_narrows_it_most(said, attribute):
    match = find(said)
    assert (match.outcome, match.choice.attribute) == (Outcome.AMBIGUOUS, attribute)


@pytest.mark.parametrize(
    "said",
    [
        "강관 아크용접 32A SCH 40",
        "강관용접 210A SCH 40",
        "강관용접 200A SCH 45",
        "강관용접 7인치",
        "TIG 90A SCH 40",
        "강관비계 높이 35m",
        "후렌지 취부 100A 10K",
        "동관 용접접합 22파이",
    ],
)
def test_a_size_that_the_table_lacks_is_never_its_neighbour(said):
    match = find(said)
    assert (match.outcome, match.items) == (Outcome.MISSING_SIZE, ())
    assert match.choice.options


def test_a_missing_size_is_offered_under_the_other_method():
    assert [norm.label for norm in find("강관용접 32A SCH 40").elsewhere] == ["강관용접 TIG용접 32 SCH 40"]


@pytest.mark.parametrize(
    "said",
    [
        "hdpe관",
        "플랜지 배관설치",
        "타워크레인 설치",
        "시스템 동바리",
        "유로폼 곡면 보통",
        "스텐 강관용접 200A SCH 40",
        "일반밸브 40A 100A",
    ],
)
def test_a_near_miss_is_only_a_suggestion(said):
    assert find(said).outcome is Outcome.PARTIAL


@pytest.mark.parametrize(
    "said", ["", "안녕하세요", "부모님께 1억 받았어요", "보일러 설치", "노무비 계산해줘", "10개소", "99-9-9"]
)
def test_nothing(said):
    assert find(said).outcome is Outcome.NONE


def test_a_message_is_sorted_into_its_parts():
    match = find("강관 알곤용접 200A SCH 40 10포인트 높이 15m 잡부")
    assert (match.work_words, match.variant_words) == (("강관", "용접"), ("알곤",))
    assert [(m.value, m.unit and m.unit.name) for m in match.spare] == [(10, "개소"), (15, None)]
    assert match.query.trades == (("보통인부",),)


@pytest.mark.parametrize(("label", "number"), [("일반밸브 40A", "24"), ("벽돌 반장쌓기 높이 3m", "5m")])
def test_what_may_be_a_quantity_never_replaces_a_size(label, number):
    match = find(label, number)
    assert (match.items, [measure.text for measure in match.spare]) == (find(label).items, [number])


@pytest.mark.parametrize(
    ("typed", "value"), [("1만 5000", 15_000), ("1.5만", 15_000), ("2천5백 ", 2500), ("1,200", 1200)]
)
def test_large_quantities(typed, value):
    assert [measure.value for measure in find(f"유로폼 보통 {typed}헤베").spare] == [value]


def test_defaults_and_corrections_are_stated():
    assert "전기아크용접" in find("200A SCH 40").notes[-1]
    assert "유로폼" in find("유로퐁").notes[0]
    assert "합한" in find("유로폼 해체").notes[0]


def test_the_listing_pages_and_assumes_no_method():
    first = find_norms(built_in_book(), TODAY, "강관용접 200A SCH 40", None, 1)
    second = find_norms(built_in_book(), TODAY, "강관용접 200A SCH 40", first.next_cursor, 1)
    assert (first.total, first.narrow_by, second.next_cursor) == (2, "method", None)
    assert [page.items[0].method for page in (first, second)] == first.options


@given(
    st.lists(
        st.sampled_from(
            [
                "강관용접",
                "타일",
                "sch",
                "0",
                "200",
                "9" * 30,
                "1/2",
                "x",
                "~",
                "-",
                ".",
                ",",
                " ",
                "\0",
                "인치",
                "각",
                "이하",
                "높이",
                "type",
                "٣",
                "φ",
                "m",
                "ㅋ",
            ]
        ),
        max_size=12,
    )
)
def test_any_text_gets_an_answer(parts):
    assert find("".join(parts)).outcome in Outcome
