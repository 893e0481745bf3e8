"""What the engine says in every skill."""

import re
from collections.abc import Iterable, Sequence

from mundap.dialogue.skill import Document, Review, Skill
from mundap.dialogue.state import Question
from mundap.korean.writing import attach
from mundap_shared.wire.topics import Option

NOT_MY_SUBJECT = "죄송하지만 그 내용은 도와드리기 어려워요."
NOTHING_OPEN = "지금 진행 중인 계산이 없어요."
STARTED_OVER = "지금까지의 내용을 지우고 처음부터 다시 시작할게요."
SKIPPED = "알겠어요. 이 질문은 넘어갈게요. 나중에 알게 되시면 말씀해 주세요."
TOO_EARLY_FOR_DOCUMENT = "문서는 계산을 마친 뒤에 만들 수 있어요."
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#]|~(?=~)|(?<=~)~")


def join(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))


def as_text(words: str) -> str:
    """Words from outside, such that Markdown shows them as they are."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))


def document_option(skill: Skill) -> Option:
    return Option(label=f"{skill.document_name} 만들기", text=f"{skill.document_name} 만들어줘")


def invitation(skills: Sequence[Skill]) -> str:
    subjects = attach(", ".join(skill.subject for skill in skills), "을/를")
    examples = " 또는 ".join(f'"{skill.example}"' for skill in skills)
    return f"{subjects} 도와드릴 수 있어요. {examples}처럼 말씀해 주세요."


def cancelled(skill: Skill) -> str:
    return f"{attach(skill.subject, '을/를')} 취소했어요."


def not_understood(skill: Skill) -> str:
    return f"죄송해요, 말씀에서 {skill.subject}에 쓸 내용을 찾지 못해 아무것도 바꾸지 않았어요."


def why(question: Question) -> str:
    return f"여쭤본 이유를 말씀드릴게요. {question.reason}"


def is_this_meant(facts: str) -> str:
    return f"이렇게 이해하면 될까요? {facts}"


def taken_as(question: str) -> str:
    return f'"{question}"라는 질문으로 이해했어요.'


def watching(on: bool) -> str:
    if not on:
        return "알림을 껐어요."
    return (
        "알림을 켰어요. 날짜를 말씀해 주신 증여와 상속은 신고 기한 30일, 7일, 1일 전에 알려 드리고, "
        "산출서는 새 노임이 적용되면 다시 계산해 드려요."
    )


def saved(document: Document) -> str:
    return f"{attach(document.title, '을/를')} 만들었어요. 문서 목록에서 내려받을 수 있어요({document.filename})."


def understanding(understood: dict[str, str]) -> str:
    facts = " · ".join(f"{label} {value}" for label, value in understood.items())
    return f"이렇게 이해했어요: {facts}" if facts else ""


def changes(before: Review, after: Review) -> str:
    """Old and new, for each fact that was corrected and each figure that moved."""
    lines = [
        f"- {label}: {old} → {after.facts[label]}"
        for label, old in before.facts.items()
        if after.facts.get(label, old) != old
    ]
    lines += [
        f"- {label}: {old} → **{after.headline[label]}**"
        for label, old in before.headline.items()
        if after.headline.get(label, old) != old
    ]
    return "\n".join(["**바뀐 내용**", *lines]) if lines else ""


def ask(question: Question) -> str:
    example = f"예: {question.example}" if question.example else ""
    return join([f"**{question.text}**", "\n".join(filter(None, [f"💡 {question.reason}", example]))])


def what_next(skill: Skill, review: Review) -> str:
    if not review.calculation:
        return ""
    return f'고칠 내용이 있으면 말씀해 주세요. 문서로 받으시려면 "{document_option(skill).text}"라고 하시면 돼요.'
