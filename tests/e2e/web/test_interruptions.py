"""A reload, a dropped connection or a refusal loses nothing and doubles nothing."""

import pytest
from playwright.sync_api import expect

from tests.e2e.web.visitor import GIFT


def never_sent(route):
    route.abort()


def reply_lost(route):
    route.fetch()
    route.abort()


def reply_cut(route):
    whole = route.fetch().text()
    route.fulfill(content_type="text/event-stream", body=whole[: len(whole) // 2])


@pytest.mark.parametrize("fault", [never_sent, reply_lost, reply_cut])
def test_a_dropped_connection_ends_in_one_answer(visitor, fault):
    visitor.page.route("**/api/chat", fault, times=1)
    visitor.say(GIFT)
    expect(visitor.figure).to_have_text("38,800,000원")
    assert [message["role"] for message in visitor.stored("messages")] == ["user", "assistant"]


def test_a_message_that_never_left_is_sent_after_a_reload(visitor):
    visitor.page.route("**/api/chat", never_sent)
    visitor.send(GIFT)
    expect(visitor.pending).to_contain_text("연결이 끊겨")
    topic = visitor.page.url
    visitor.page.goto("about:blank")
    visitor.page.unroute("**/api/chat")
    visitor.page.goto(topic)
    expect(visitor.figure).to_have_text("38,800,000원")
    assert len(visitor.stored("messages")) == 2


def test_a_message_written_offline_goes_when_the_network_is_back(visitor):
    visitor.say("부모님께 1억 받았어요")
    visitor.page.context.set_offline(True)
    try:
        visitor.send("어제요")
        expect(visitor.pending.get_by_role("alert")).to_contain_text("서버와 연결이 끊겼습니다")
    finally:
        visitor.page.context.set_offline(False)
    expect(visitor.figure).to_have_text("4,850,000원")
    assert len(visitor.stored("messages")) == 4


def test_each_topic_keeps_its_own_draft(visitor):
    visitor.say(GIFT)
    visitor.box.fill("쓰다 만 답")
    visitor.page.get_by_role("link", name="새 대화", exact=True).click()
    expect(visitor.box).to_have_value("")
    visitor.page.get_by_role("radio", name="보고서").check()
    visitor.box.fill("쓰다 만 요청")

    visitor.page.reload()
    expect(visitor.box).to_have_value("쓰다 만 요청")
    expect(visitor.page.get_by_role("radio", name="보고서")).to_be_checked()
    visitor.page.go_back()
    expect(visitor.box).to_have_value("쓰다 만 답")


def test_a_refused_message_shows_why_and_can_be_rewritten(visitor):
    visitor.send("가" * 4001)
    expect(visitor.pending.locator(".error p")).to_have_text("메시지는 4,000자까지 보낼 수 있습니다.")
    expect(visitor.button("고쳐 쓰기")).to_be_in_viewport()
    visitor.button("고쳐 쓰기").click()
    expect(visitor.box).to_have_value("가" * 4001)


def test_an_address_of_no_topic_leads_to_the_start(visitor):
    visitor.page.goto(f"{visitor.url}/#/topics/none")
    expect(visitor.page.locator("#toasts")).to_have_text("대화를 찾을 수 없습니다.")
    expect(visitor.page.locator("#welcome")).to_be_visible()
