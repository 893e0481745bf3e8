"""The skills that need no model, from the start screen to a document."""

from playwright.sync_api import expect

from tests.e2e.web.visitor import GIFT, WELDING


def test_a_gift_from_the_example_to_its_document(visitor):
    expect(visitor.answered(visitor.page.get_by_role("button", name="증여세").click)).to_contain_text(
        "증여일이 언제인가요?"
    )
    expect(visitor.calculation.get_by_role("button", name="증여일")).to_contain_text("필요해요")

    visitor.pick("오늘")
    expect(visitor.figure).to_have_text("4,850,000원")
    expect(visitor.calculation.locator(".chart li")).to_contain_text(["95,150,000원", "4,850,000원"])
    article = visitor.calculation.get_by_role("row", name="증여재산공제").get_by_role("link")
    expect(article).to_have_attribute("href", "https://www.law.go.kr/법령/상속세및증여세법/제53조")

    visitor.correct("증여 금액", "200,000,000")
    expect(visitor.questions.last).to_have_text("이번 증여 금액을 200,000,000원으로 바꿔 주세요")
    expect(visitor.figure).to_have_text("19,400,000원")

    visitor.pick("계산서 만들기")
    expect(visitor.documents.get_by_role("heading", level=1)).to_have_text("증여세 계산서")
    assert "19,400,000원" in visitor.download("Markdown").path().read_text()


def test_a_late_return_shows_what_is_owed_today(visitor):
    visitor.say("2025년 10월 15일에 부모님께 1억 받았어요")
    expect(visitor.calculation.locator(".late")).to_contain_text("6,357,500원")
    expect(visitor.calculation.get_by_role("row", name="무신고가산세")).to_contain_text("1,000,000원")


def test_an_estate_from_the_example_to_its_document(visitor):
    visitor.answered(visitor.page.get_by_role("button", name="상속세").click)
    for label in ["오늘 기준으로 계산해 주세요", "배우자는 없어요", "2명"]:
        visitor.pick(label)
    # 15억 less the 500만 funeral floor and the 5억 lump sum, taxed at 30% less 6,000만, less 3% for filing.
    expect(visitor.figure).to_have_text("231,345,000원")
    expect(visitor.calculation.get_by_role("row", name="일괄공제").get_by_role("link")).to_have_text("제21조")

    visitor.calculation.get_by_text("조건 더하기").click()
    visitor.correct("채무", "100000000")
    expect(visitor.calculation.locator(".chart li")).to_contain_text(
        ["1,197,755,000원", "202,245,000원", "100,000,000원"]
    )
    visitor.say("계산서 만들어줘")
    expect(visitor.documents.get_by_role("heading", level=1)).to_have_text("상속세 계산서")


def test_an_estimate_is_corrected_item_by_item(visitor):
    visitor.say(WELDING)
    expect(visitor.calculation.locator(".chart li").first).to_contain_text("831,560원")
    visitor.correct("1번 항목", "TIG")
    visitor.correct("1번 수량", "20")
    expect(visitor.calculation.locator(".chart li").first).to_contain_text("2,490,480원")
    expect(visitor.calculation.get_by_role("button", name="2번 수량")).to_contain_text("5 개소")


def test_an_estimate_downloads_in_every_format(visitor):
    visitor.say(WELDING)
    visitor.pick("산출서 만들기")
    for extension, start in {
        "hwpx": b"PK",
        "docx": b"PK",
        "xlsx": b"PK",
        "pdf": b"%PDF",
        "html": b"<!",
        "md": b"# ",
    }.items():
        file = visitor.download(f".{extension}")
        assert file.suggested_filename.endswith(f".{extension}")
        assert file.path().read_bytes().startswith(start)


def test_a_what_if_is_drawn_beside_the_case_that_stands(visitor):
    visitor.say(GIFT)
    visitor.say("2억이면?")
    expect(visitor.calculation.locator(".comparison strong")).to_have_text(["38,800,000원", "19,400,000원"])
    expect(visitor.figure).to_have_text("38,800,000원")


def test_topics_are_listed_renamed_watched_and_deleted(visitor):
    topics = visitor.page.locator("#topics a")
    visitor.say(GIFT)
    visitor.page.get_by_role("link", name="새 대화", exact=True).click()
    expect(visitor.answers).to_have_count(0)
    visitor.say(WELDING)
    expect(topics).to_contain_text([WELDING, GIFT])

    topics.last.click()
    expect(visitor.figure).to_have_text("38,800,000원")
    visitor.button("이름 바꾸기").click()
    visitor.page.get_by_label("대화 이름").fill("아버지 증여")
    visitor.page.keyboard.press("Enter")
    expect(topics.first).to_contain_text("아버지 증여")

    visitor.button("알림 받기").click()
    expect(visitor.button("알림 받기")).to_have_attribute("aria-pressed", "true")
    topic = visitor.topic
    assert visitor.page.request.get(topic).json()["data"]["watch"]

    visitor.button("대화 삭제").click()
    visitor.button("삭제").click()
    expect(topics).to_have_count(1)
    assert visitor.page.request.get(topic).status == 404


def test_the_topic_list_goes_past_its_first_page(visitor):
    for _ in range(51):
        visitor.page.request.post(f"{visitor.url}/api/topics")
    visitor.page.reload()
    visitor.button("더 보기").click()
    expect(visitor.page.locator("#topics a")).to_have_count(51)
