"""By keyboard, with a Hangul input method, and on a phone."""

from playwright.sync_api import expect

from tests.e2e.web.visitor import GIFT, WELDING


def tab_to(visitor, control, key="Tab"):
    for _ in range(40):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        visitor.page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {control}")


def test_enter_does_not_send_while_a_syllable_is_being_composed(visitor):
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    visitor.box.fill("부모님께 1억 받았어")
    devtools.send("Input.imeSetComposition", {"text": "요", "selectionStart": 1, "selectionEnd": 1})
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    devtools.send("Input.insertText", {"text": "요"})
    # Safari ends the composition first, and then sends the key with the input method's code.
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    visitor.page.keyboard.press("Shift+Enter")
    visitor.page.keyboard.insert_text("어제요")

    visitor.answered(lambda: visitor.page.keyboard.press("Enter"))
    assert [message["content"] for message in visitor.stored("messages")][::2] == ["부모님께 1억 받았어요\n어제요"]


def test_a_consultation_needs_no_pointer(visitor):
    keyboard = visitor.page.keyboard
    expect(visitor.box).to_be_focused()
    keyboard.insert_text("부모님께 1억 받았어요")
    visitor.answered(lambda: keyboard.press("Enter"))

    tab_to(visitor, visitor.button("어제"), "Shift+Tab")
    visitor.answered(lambda: keyboard.press("Enter"))
    expect(visitor.box).to_be_focused()

    amount = visitor.calculation.get_by_role("button", name="증여 금액")
    tab_to(visitor, amount)
    keyboard.press("Enter")
    keyboard.press("Escape")
    expect(amount).to_be_focused()
    keyboard.press("Enter")
    keyboard.press("ControlOrMeta+A")
    keyboard.type("300000000")
    expect(visitor.calculation.locator("output")).to_have_text("3억원")
    visitor.answered(lambda: keyboard.press("Enter"))
    expect(visitor.figure).to_have_text("38,800,000원")
    expect(amount).to_be_focused()


def test_a_phone_reaches_everything_without_scrolling_sideways(visit):
    visitor = visit(device="phone")
    assert visitor.overflows() == []
    visitor.say(GIFT)
    expect(visitor.calculation).to_be_hidden()
    assert visitor.overflows() == []

    visitor.page.get_by_role("button", name="납부할 증여세 38,800,000원").tap()
    expect(visitor.figure).to_be_in_viewport()
    assert visitor.overflows() == []
    visitor.correct("증여 금액", "100000000")
    expect(visitor.answers.last.get_by_text("38,800,000원 → 4,850,000원")).to_be_in_viewport()
    expect(visitor.calculation).to_be_hidden()

    visitor.button("대화 목록").tap()
    visitor.page.get_by_role("link", name="새 대화", exact=True).tap()
    expect(visitor.answers).to_have_count(0)
    visitor.say(WELDING)
    visitor.pick("산출서 만들기").get_by_role("button", name="노무비 산출서").tap()
    expect(visitor.documents.get_by_role("heading", level=1)).to_be_in_viewport()
    assert visitor.overflows() == []
    visitor.button("닫기").tap()
    expect(visitor.documents).to_be_hidden()
