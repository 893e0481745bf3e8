import pytest

from mundap.detectors.reasons import Reason
from mundap.detectors.report import detect
from tests.unit.detectors.reports import REPORT, SUMMARY

UNTITLED = REPORT.partition("\n\n")[2]


@pytest.mark.parametrize("report", [REPORT, UNTITLED])
@pytest.mark.parametrize(
    "preamble",
    [
        "요청하신 보고서입니다.\n\n",
        "네, 알겠습니다! 아래와 같이 정리했어요.\n\n---\n\n",
        "말씀하신 대로 결론을 고쳤습니다.\n---\n",
        "죄송합니다. 앞선 답변의 수치를 바로잡아 다시 작성했습니다.\n\n",
        "저는 실시간 자료를 조회할 수 없어 일반적인 내용으로 작성했습니다.\n\n",
        "두 곳을 수정했습니다.\n\n- 요약을 줄임\n- 결론을 보강함\n\n",
        "보고서를 작성해 드리겠습니다.\n",
        "Here is the report you asked for:\n\n",
    ],
)
def test_a_preamble_is_trimmed(preamble, report):
    assert detect(preamble + report).report == report


@pytest.mark.parametrize(
    "closing",
    [
        "수정이 필요하신 부분이 있으시면 말씀해주세요.",
        "수정이 필요할 경우, 말씀해 주세요",
        "---\n\n더 보완할 부분이 있을까요?",
        "1쪽 요약본도 만들어 드릴까요?",
        "추가로 필요한 내용이 있으면 알려 주세요 😊",
        "필요하시면 발표 자료로도 바꿀 수 있습니다.",
        "위 수치는 확인이 필요합니다. 실제 자료를 주시면 반영하겠습니다.",
        "원하시면 다음도 도와드릴 수 있습니다:\n\n- 표 추가\n- 영문 번역\n\n편하게 말씀해 주세요.",
        "*도움이 되셨기를 바랍니다.*",
        "> 더 자세한 분석이 필요하시면 알려 주세요.",
        "---\n\n요청하신 대로 결론을 두 문장으로 줄였습니다.",
        "---\n\n**변경 사항**\n\n- 요약을 줄였습니다.",
        "원하시면 요약본도 바로 작성해 드리겠습니다.",
        "개조식 버전도 만들 수 있습니다.",
        "Let me know if you'd like any changes.",
    ],
)
def test_a_closing_offer_is_trimmed(closing):
    assert detect(f"{REPORT}\n\n{closing}\n").report == REPORT


@pytest.mark.parametrize(
    "report",
    [
        f"문서번호: 기획-2026-114\n\n{REPORT}",
        f"이 보고서는 3분기 실적을 다룬다.\n\n{UNTITLED}",
        f"{REPORT}\n\n※ 본 보고서의 수치는 잠정치이며 언제든 바뀔 수 있습니다.",
        f"{REPORT}\n\n문의 사항이 있으시면 기획팀으로 연락해 주시기 바랍니다.",
        f"{REPORT}\n\n부족한 부분이 있으면 내년 계획에서 보완하겠습니다.",
        f"{REPORT}\n\n예산이 확정되면 전담 조직을 구성할 예정입니다.",
        f"{REPORT}\n\n외부 자문이 큰 도움이 되었습니다. 자본도 더 늘릴 수 있습니다.",
        f"{REPORT}\n\n더 기다려서 얻을 것이 있을까요? 지표는 그렇지 않다고 말합니다.",
        f"본 보고서는 3분기 실적을 분석했습니다.\n\n{UNTITLED}",
        f"{REPORT}\n\n이상으로 보고를 마칩니다. 감사합니다.",
        f"{REPORT}\n\n```sql\nselect 1\n```",
        f"```\n대외비\n```\n\n{REPORT}\n\n```\n끝\n```",
    ],
)
def test_the_reports_own_first_and_last_lines_stay(report):
    assert detect(report).report == report


@pytest.mark.parametrize(
    "layout",
    [
        "```markdown\n{}\n```",
        "````md\n{}\n````\n",
        "```\n{}\n```",
        "```markdown\n{}",
        "보고서입니다.\n\n```markdown\n{}\n```\n\n더 필요하시면 말씀해 주세요.",
    ],
)
@pytest.mark.parametrize("report", [REPORT, f"{REPORT}\n\n```sql\nselect 1\n```"])
def test_a_fence_around_it_is_taken_off(layout, report):
    assert detect(layout.format(report)).report == report


def test_what_follows_the_preamble_stays():
    report = f"**은행권 전망**\n\n수신: 대표이사\n아래와 같이 보고합니다.\n\n{UNTITLED}"
    assert detect(f"요청하신 보고서입니다.\n\n{report}").report == report


def test_a_request_under_its_own_heading_is_inside_a_section():
    assert detect(f"{REPORT}\n\n## 다음 단계\n\n수정할 부분을 말씀해 주세요.").reason is Reason.REQUEST


def test_line_endings_are_kept():
    report = REPORT.replace("\n", "\r\n")
    assert detect(f"보고서입니다.\r\n\r\n{report}\r\n\r\n더 필요하시면 말씀해 주세요.").report == report


@pytest.mark.parametrize("layout", ["요청하신 보고서입니다.\n\n{}", "{}\n\n더 필요하시면 말씀해 주세요."])
def test_one_section_is_not_enough_to_forgive_a_frame(layout):
    assert not detect(layout.format(f"## 요약\n\n{SUMMARY}")).is_report


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        ("{}\n\n이 구성으로 진행할까요?", Reason.PLAN),
        ("{}\n\n승인해 주시면 본문을 작성하겠습니다.", Reason.PLAN),
        ("보고서를 작성하기 전에 방향을 정리했습니다.\n\n{}", Reason.PLAN),
        ("어느 분기를 말씀하시는 건가요?\n\n{}", Reason.QUESTION),
        ("요청하신 보고서는 작성해 드릴 수 없습니다.\n\n{}", Reason.REFUSAL),
    ],
)
def test_a_frame_can_say_that_this_is_not_the_report(layout, reason):
    assert detect(layout.format(REPORT)).reason is reason
