import pytest

from mundap.detectors import is_report_content
from mundap.detectors.reasons import Reason
from mundap.detectors.report import detect
from tests.unit.detectors.reports import BACKGROUND, CONCLUSION, REPORT, SUMMARY

SPECIFIED = {
    "TC-DETECT-001": (f"## 요약\n{SUMMARY}\n## 배경\n{BACKGROUND}", True),
    "TC-DETECT-002": ("## 요약\n\n\n## 배경\n\n\n## 내용", False),
    "TC-DETECT-003": ("## 요약\n내용\n어떤 부분을 수정하시겠습니까?", False),
    "TC-DETECT-003-full": (f"## 요약\n{SUMMARY}\n어떤 부분을 수정하시겠습니까?", False),
    "TC-DETECT-003-two-full": (f"{REPORT}\n어떤 부분을 수정하시겠습니까?", False),
    "TC-DETECT-003-own-paragraph": (f"{REPORT}\n\n어떤 부분을 수정하시겠습니까?", False),
    "TC-DETECT-004": ("## 내용\n분석\n수정이 필요하신 부분이 있으시면 말씀해주세요", False),
    "TC-DETECT-004-full": (f"## 내용\n{SUMMARY}\n수정이 필요하신 부분이 있으시면 말씀해주세요", False),
    "TC-DETECT-004-two-full": (f"{REPORT}\n수정이 필요하신 부분이 있으시면 말씀해주세요", False),
    "TC-DETECT-005": ("원문을 확인했습니다. 맞나요?", False),
    "TC-DETECT-005-full": (f"{REPORT} 원문을 확인했습니다. 맞나요?", False),
    "TC-DETECT-006": ("수정이 필요할 경우, 말씀해 주세요", False),
    "TC-DETECT-006-full": (f"{REPORT} 수정이 필요할 경우, 말씀해 주세요", False),
    "TC-DETECT-007": (
        "## 결론\n금융시장은 내년 상반기까지 금리가 완만하게 내리고 환율 변동성은 높게 유지될 것으로 전망된다.",
        True,
    ),
    "TC-DETECT-008": ("## 요약\n분석\n## 구조\n설명... 수정하시겠습니까?", False),
    "TC-DETECT-008-full": (f"## 요약\n{SUMMARY}\n## 구조\n{BACKGROUND} 수정하시겠습니까?", False),
}


@pytest.mark.parametrize(("reply", "expected"), SPECIFIED.values(), ids=SPECIFIED)
def test_the_specified_cases(reply, expected):
    assert is_report_content(reply) is expected


@pytest.mark.parametrize("reply", ["", " \n", SUMMARY, f"# 제목\n\n{SUMMARY}", f"    ## 요약\n    {SUMMARY}"])
def test_a_reply_without_sections_is_conversation(reply):
    assert detect(reply).reason is Reason.NO_SECTIONS


@pytest.mark.parametrize(("length", "expected"), [(49, Reason.EMPTY_SECTIONS), (50, Reason.REPORT)])
def test_two_sections_under_fifty_characters_make_a_conversation(length, expected):
    assert detect(f"{REPORT}\n\n## 일정\n{'가' * length}\n\n## 예산\n{'나' * length}").reason is expected


def test_one_short_section_does_not():
    assert is_report_content(f"{REPORT}\n\n## 문의\n기획팀")


@pytest.mark.parametrize(
    "layout",
    [
        "## 현황\n### 국내\n{}\n## 전망\n### 단기\n{}\n### 장기\n{}",
        "## Ⅰ. 현황\n## 1. 국내\n{}\n## Ⅱ. 전망\n## 1. 단기\n{}\n## 2. 장기\n{}",
        "## 1. 현황\n## 1.1 국내\n{}\n## 2. 전망\n## 2.1 단기\n{}\n## 2.2 장기\n{}",
        "## 가온전자\n## 평가\n{}\n## 누리화학\n## 평가\n{}\n## 종합\n{}",
        "# 제1부\n## 요약\n{}\n# 제2부\n## 배경\n{}\n## 결론\n{}",
        "# 요약\n{}\n# 배경\n{}\n# 결론\n{}",
        "# 전망\n### 요약\n{}\n### 배경\n{}\n### 결론\n{}",
        "요약\n---\n{}\n\n배경\n---\n{}\n\n결론\n---\n{}",
        "# 전망\n\n**1. 요약**\n\n{}\n\n**2. 배경**\n{}\n\n**3. 결론**\n\n{}",
        "# 전망\n\nⅠ. 요약\n{}\n\nⅡ. 배경\n{}\n\nⅢ. 결론\n{}",
        "# 전망\n\n1. 요약\n   {}\n\n2. 배경\n   {}\n\n3. 결론\n   {}",
        "# 전망\n\n□ 요약\n ○ {}\n\n□ 배경\n ○ {}\n\n□ 결론\n ○ {}",
    ],
)
def test_sections_may_be_grouped_and_marked_in_many_ways(layout):
    assert is_report_content(layout.format(SUMMARY, BACKGROUND, CONCLUSION))


def test_the_usual_sections_left_empty_are_not_taken_for_groups():
    reply = f"# 생성일: 2025-11-11\n## 요약\n\n## 배경 및 목적\n\n## 주요 내용\n{SUMMARY}\n## 결론 및 제언\n"
    assert detect(reply).reason is Reason.EMPTY_SECTIONS


@pytest.mark.parametrize(
    "body",
    [
        "[이 자리에 시장의 규모와 성장률, 주요 기업의 점유율을 세 문단으로 정리하고 표를 하나 덧붙입니다]",
        "- 사업명: ○○○ 사업\n- 기간: 20XX년 X월 ~ 20XX년 X월\n- 예산: 000억 원\n- 담당: [부서명]",
        "- **시장 규모:** {market_size}\n- **성장률:** {growth_rate}%\n- **주요 기업:** {players}",
        "- 추진 배경과 필요성:\n- 올해 달성할 목표:\n- 세부 추진 과제:\n- 소요 예산과 재원:\n- 담당 부서:",
        "| 구분 | 2025년 | 2026년 |\n|---|---|---|\n| 매출 | | |\n| 영업이익 | - | - |",
        "사업을 추진하게 된 배경을 두세 문단으로 작성하세요. 관련 법령과 상위 계획이 있으면 함께 적으세요.",
    ],
)
def test_a_form_to_fill_in_is_a_skeleton(body):
    assert detect(f"# 보고서\n\n## 현황\n{body}\n\n## 계획\n{body}").reason is Reason.SKELETON


@pytest.mark.parametrize(
    "body",
    [
        "- 시장 규모는 꾸준히 커지고 있음 [출처 확인 필요]\n- 상위 기업으로 쏠림이 심해짐 [출처 확인 필요]",
        "| 구분 | 2025년 | 2026년 |\n|---|---|---|\n| 매출 | 120 | 135 |\n| 영업이익 | - | 9 |",
        "| 기능 | 가형 | 나형 |\n|---|---|---|\n| 자동 백업 | ○ | × |\n| 이중화 | ○ | ○ |\n| 감사 로그 | ✅ | ❌ |",
        "- [ ] 소화기 압력 점검\n- [x] 비상구 적치물 제거\n- [ ] 대피 훈련 실시\n- [ ] 방화문 폐쇄 상태 확인",
        "- [단기] 노후 배관을 교체하고 누수를 점검함\n- [중기] 원격 검침을 도입해 사용량을 관리함",
        "- ○○시는 노후 배관을 교체해 누수를 크게 줄였음\n- 김○○ 주무관이 원격 검침 도입을 맡아 추진함",
    ],
)
def test_marks_and_tables_are_not_blanks(body):
    assert is_report_content(f"# 보고서\n\n## 현황\n{body}\n\n## 계획\n{body}")


def test_an_error_makes_a_conversation():
    detection = detect(None)
    assert (detection.is_report, detection.reason, detection.report) == (False, Reason.ERROR, "")
