"""Reminding a user that the return of a watched tax case is due."""

from datetime import date, timedelta

from mundap.dialogue.wording import join
from mundap.korean.writing import long_date, won
from mundap.store.marks import REMINDERS
from mundap.usecases.jobs.returns import Return, returns_of
from mundap.usecases.jobs.run import Run
from mundap.usecases.jobs.watching import Findings, Notice, visit_due
from mundap_shared.records import TopicRecord

DAYS_BEFORE = (30, 7, 1)


def remind(run: Run) -> None:
    today = run.services.clock.today()
    visit_due(run, REMINDERS, str(today + timedelta(days=1)), lambda _, topic: _look(topic, today))


def _look(topic: TopicRecord, today: date) -> Findings:
    notices, coming = [], []
    for due in returns_of(topic, today):
        left = (due.deadline - today).days
        coming += [due.deadline - timedelta(days) for days in DAYS_BEFORE if days < left]
        # Of the reminders whose day has come, only the last is still worth giving, and none past the deadline.
        if begun := [days for days in DAYS_BEFORE if 0 <= left <= days]:
            notices.append(_reminder(due, min(begun), left))
    return Findings(notices, str(min(coming)) if coming else None)


def _reminder(due: Return, days_before: int, left: int) -> Notice:
    skill = due.metadata.skill
    when = {0: "오늘이에요", 1: "내일이에요"}.get(left, f"{left}일 남았어요")
    paragraphs = [
        f"**{due.tax} 신고 기한이 {when}.** {long_date(due.deadline)}까지 홈택스나 관할 세무서에 신고해 주세요.",
        _amount(due) if due.of_the_case else "",
        _earlier_gifts(due) if due.earlier_gifts else "",
        '이미 신고하셨다면 넘기셔도 돼요. 이 대화의 알림을 그만 받으시려면 "알림 꺼줘"라고 말씀해 주세요.',
    ]
    return Notice(
        kind="filing_reminder",
        occasion=f"{skill} {due.deadline} {days_before}",
        text=join(paragraphs),
        metadata=due.metadata,
        facts={"skill": skill, "filing_deadline": str(due.deadline), "days_before": days_before, "days_left": left},
    )


def _amount(due: Return) -> str:
    if due.metadata.calculation is None:
        return "말씀하신 날짜로 센 기한이에요. 세액은 확인할 내용이 남아 있어 아직 알려 드리지 못해요."
    if not (tax := due.metadata.calculation["payable_tax"]):
        return "말씀하신 내용대로라면 낼 세금은 없어요. 그래도 신고해 두면 나중에 재산의 출처와 가액을 밝히기 쉬워요."
    return (
        f"말씀하신 내용대로라면 이날까지 낼 세금은 **{won(tax)}**이에요. "
        "기한을 넘기면 신고세액공제를 받지 못하고 가산세가 붙어요."
    )


def _earlier_gifts(due: Return) -> str:
    days = ", ".join(map(long_date, due.earlier_gifts))
    if due.of_the_case:
        return f"함께 말씀하신 {days}의 다른 증여도 기한이 같아요. 그 증여의 세금은 따로예요."
    return f"함께 말씀하신 {days}의 증여에 대한 기한이에요. 나중의 증여보다 먼저 신고해야 해요."
