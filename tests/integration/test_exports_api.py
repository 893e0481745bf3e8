"""Downloads through the API and through `mundap export`."""

import io
import re
import shlex
import subprocess
import sys
from urllib.parse import parse_qs, quote, unquote, urlsplit

import pytest
from openpyxl import load_workbook

from benchmarks.exports import read_hwpx, read_pdf
from mundap.dialogue.skill import Document
from mundap.tax.gift_chat.skill import GiftTaxSkill
from mundap_local import cli
from mundap_local.gateway import DEFAULT_USER
from tests.support import TODAY, Client

GIFT = "2025년 10월 15일에 부모님께 1억 받았어요", "계산서 만들어줘"
ESTIMATE = "유로폼 보통 500헤베 노무비", "산출서 만들어줘"
DOWNLOAD = "/api/topics/t/artifacts/1/download?format="


def download(client, file_format):
    """The content type, disposition and bytes, from the reply or from where it points."""
    reply = client.get(DOWNLOAD + file_format)
    if reply.status == 200:
        return reply.headers["Content-Type"], reply.headers["Content-Disposition"], reply.body
    assert reply.status == 302
    url = urlsplit(reply.headers["Location"])
    signed = {name: value for name, (value,) in parse_qs(url.query).items()}
    content = client.services.blobs.get(unquote(url.path[1:]), signed["versionId"])
    return signed["response-content-type"], signed["response-content-disposition"], content


def test_each_format_comes_with_its_type_and_a_korean_name(client):
    client.say("t", *GIFT)
    for file_format, content_type, opening in [
        ("html", "text/html; charset=utf-8", b"<!doctype html>"),
        ("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", b"PK"),
        ("hwpx", "application/hwp+zip", b"PK"),
        ("pdf", "application/pdf", b"%PDF"),
    ]:
        *headers, content = download(client, file_format)
        name = quote(f"증여세 계산서_v1.{file_format}")
        assert headers == [content_type, f"attachment; filename=\"gift-tax.{file_format}\"; filename*=UTF-8''{name}"]
        assert content.startswith(opening)
    assert "4,850,000원" in read_pdf(content)


def test_only_an_estimate_is_a_workbook(client):
    total = client.say("t", *ESTIMATE)["assistant_message"]["metadata"]["calculation"]["rounded_total"]
    book = load_workbook(io.BytesIO(download(client, "xlsx")[2]), data_only=True)
    assert (book.sheetnames, book["내역서"]["K6"].value) == (["내역서", "일위대가", "노임단가", "유의 사항"], total)
    client.say("gift", *GIFT)
    error = client.get("/api/topics/gift/artifacts/1/download?format=xlsx").error
    assert (error["code"], "산출서" in error["message"]) == ("EXPORT.UNSUPPORTED", True)


def test_binary_and_large_files_go_by_a_link_and_leave_with_the_topic(aws, monkeypatch):
    client = Client(aws)
    client.say("t", *GIFT)
    assert [client.get(DOWNLOAD + each).status for each in ("md", "html", "hwpx")] == [200, 200, 302]
    monkeypatch.setattr("mundap.usecases.exports.LARGEST_REPLY_BYTES", 100)
    assert client.get(DOWNLOAD + "html").status == 302
    client.request("DELETE", "/api/topics/t")
    assert "Versions" not in aws.blobs.client.list_object_versions(Bucket=aws.blobs.bucket)


def test_the_local_store_keeps_no_copy(sqlite, tmp_path):
    client = Client(sqlite)
    client.say("t", *GIFT)
    assert client.get(DOWNLOAD + "hwpx").status == 200
    assert not list(tmp_path.rglob("exports"))


def test_a_title_cannot_shape_the_header_or_the_path(sqlite, monkeypatch):
    document = Document("계산서", "gift-tax.md", '# ../"가"&#13;&#10;X-Evil: 1; 나/다\\라')
    monkeypatch.setattr(GiftTaxSkill, "document", lambda *_: document)
    client = Client(sqlite)
    client.say("t", *GIFT)
    assert download(client, "html")[1].endswith("UTF-8''" + quote("가 X-Evil 1 나 다 라_v1.html"))


def test_no_writer_is_loaded_before_its_format_is_asked_for():
    script = "import sys, mundap_lambda.topics; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert "mundap_lambda.downloads" in modules
    assert not {"docx", "hwpx", "lxml", "openpyxl", "typst"} & set(modules)


@pytest.fixture
def export(sqlite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Client(sqlite, DEFAULT_USER).say("t", *GIFT, "금액을 2억으로 바꿔줘", GIFT[1])
    return lambda *args: cli.main(["export", "--data-dir", "data", *args])


def test_the_command_writes_the_files_of_the_api(export, sqlite, tmp_path):
    assert export("t") == export("t", "--version", "1", "-o", "a.pdf") == 0
    assert "19,400,000원" in read_hwpx((tmp_path / "증여세 계산서_v2.hwpx").read_bytes())
    assert (tmp_path / "a.pdf").read_bytes() == download(Client(sqlite, DEFAULT_USER), "pdf")[2]


def test_chat_suggests_a_command_that_finds_its_document(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    options = "--data-dir", "my data", "--today", str(TODAY)
    assert cli.main(["chat", *options, "--topic", "t", GIFT[0]]) == 0
    assert cli.main(["export", *options, "t"]) == 1
    assert "아직 문서가 없습니다" in capsys.readouterr().err
    assert cli.main(["chat", *options, "--topic", "t", GIFT[1]]) == 0
    suggested = re.search("내려받기: mundap (.*)", capsys.readouterr().out)[1]
    assert cli.main(shlex.split(suggested)) == 0
    assert (tmp_path / "증여세 계산서_v1.hwpx").exists()


def test_the_command_converts_a_markdown_file(export, tmp_path):
    (tmp_path / "회의록.md").write_text("\ufeff# 회의록\r\n\r\n안건 **없음**")
    assert export("회의록.md") == 0
    assert read_hwpx((tmp_path / "회의록.hwpx").read_bytes()).split() == ["회의록", "안건", "없음"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["nowhere"], "대화를 찾을 수 없습니다"),
        (["t", "--version", "3"], "문서를 찾을 수 없습니다"),
        (["t", "--format", "md"], "이미 있습니다"),
        (["t", "-o", "a.hwp"], "골라 주세요"),
        (["t", "-o", "missing/a.hwpx"], "쓸 수 없습니다"),
        (["t", "-o", "missing/"], "쓸 수 없습니다"),
        (["missing.md"], "읽을 수 없습니다"),
        (["gift-tax.md"], "UTF-8"),
    ],
)
def test_the_command_says_why_it_wrote_nothing(export, tmp_path, capsys, args, said):
    (tmp_path / "gift-tax.md").write_text("내 파일", "cp949")
    assert export(*args) == 1
    assert said in capsys.readouterr().err
    assert (tmp_path / "gift-tax.md").read_text("cp949") == "내 파일"
