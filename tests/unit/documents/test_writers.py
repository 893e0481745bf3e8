import io
import re
import subprocess
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

import docx
import pytest
from hwp_hwpx_parser import Reader
from hwpx.layout import lint_layout
from hwpx.tools.package_validator import validate_editor_open_safety
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from pypdf import PdfReader

from benchmarks.exports import CREATED, READERS, lost
from mundap.documents import design
from mundap.documents.columns import ems, fitted
from mundap.documents.content import plain, read
from mundap.documents.formats import Format, Source, write
from mundap.documents.paging import paged
from tests.unit.documents.programs import needs

SAMPLE = Path(__file__).with_name("sample.md").read_text()
FORMATS = [pytest.param(each, marks=needs("pandoc")) if each is Format.DOCX else each for each in READERS]
LONG_TABLE = "|번호|금액|\n|-|-|\n" + "".join(f"|{n}번|{n * 1000:,}|\n" for n in range(45))
WIDE_TABLE = "".join("|".join(f"{cell}{n}" if cell else "-" for n in range(100)) + "\n" for cell in ("열", "", "값"))
AWKWARD = {
    "sample": SAMPLE,
    "long table": LONG_TABLE,
    "100 columns": WIDE_TABLE,
    "deep lists": "".join(f"{'   ' * n}{'-  ' if n % 2 else '1. '}{n}층\n" for n in range(40)) + "\n끝",
    "deep quotes": ">" * 300 + " 바닥\n\n끝",
    "table in a list in a quote": "> 1. |가|나|\n>    |-|-|\n>    |다|라|\n> 2.\n> 3. # 제목\n>    - - 겹침",
    "control characters": "가\x00나\x07다\x1b라\ufffe마&#12;바\u2028사",
    "long word": f"{'W' * 900}\n\n|가|나|\n|-|-|\n|{'Z' * 200}|{'9' * 200}|\n\n```\n{'x' * 500}\n```",
    "header alone": "|가|나|\n|-|-|",
    "other markup": '#read("a") $x$ @y <w:p/> ]]> </hp:t> \\u{41} // 주석 {{x}} =SUM(A1)',
}


def written(markdown, file_format):
    return write(Source("문서", markdown, CREATED), file_format).content


def part(archive, name):
    return etree.fromstring(ZipFile(io.BytesIO(archive)).read(name))


def select(element, path):
    return element.xpath(path, namespaces=element.nsmap)


def on_paper(markdown):
    return [plain(block.text) for block in paged(read(markdown, "").blocks)]


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("name", AWKWARD)
def test_another_reader_finds_every_line_and_cell(name, file_format):
    assert lost(AWKWARD[name], file_format) == []


@pytest.mark.parametrize("file_format", FORMATS)
def test_signs_are_kept_and_markup_is_not(file_format):
    text = READERS[file_format](written(SAMPLE, file_format))
    assert "R&D <비용>" in text
    assert "5~7%와 8~9%" in text
    assert "검사 장비 ✓" in text
    assert not re.search("[📊✅🟢]|[*]{2}", text)


def test_hwpx_tables_fit_their_pages():
    assert lint_layout(written(f"{SAMPLE}\n\n{LONG_TABLE}", Format.HWPX)).findings == []


@pytest.mark.parametrize("markdown", ["", "\n\n".join(AWKWARD.values())], ids=["empty", "awkward"])
def test_hwpx_is_valid(markdown):
    file = written(markdown, Format.HWPX)
    report = validate_editor_open_safety(file)
    assert (report.ok, report.validate_document.issues) == (True, ())
    first = ZipFile(io.BytesIO(file)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", ZIP_STORED)


def test_hwpx_has_native_structure(tmp_path):
    file = written(f"{SAMPLE}\n\n{LONG_TABLE}", Format.HWPX)
    head, body = part(file, "Contents/header.xml"), part(file, "Contents/section0.xml")

    def heading_of(words):
        (shape,) = select(body, f"hp:p[hp:run/hp:t='{words}']/@paraPrIDRef")
        return dict(select(head, "//hh:paraPr")[int(shape)].find("{*}heading").attrib)

    assert heading_of("가. 추진 순서") == {"type": "OUTLINE", "idRef": "0", "level": "1"}
    assert heading_of("생산 설비")["type"] == "BULLET"
    assert heading_of("견적 접수") == heading_of("설치") != heading_of("선급금 지급")
    assert select(head, f"//hh:numbering[@id={heading_of('일곱째 안건')['idRef']}]/hh:paraHead[1]/@start") == ["7"]
    (bold,) = select(body, "//hp:run[hp:t='투자수익률(ROI)']/@charPrIDRef")
    assert select(head, f"//hh:charPr[@id={bold}]/hh:bold")
    assert "https://www.law.go.kr/?a=1&b=2" in select(body, "//hp:stringParam[@name='Path']/text()")
    assert select(body, "//hp:tbl[@repeatHeader=1]/hp:pos/@treatAsChar") == ["1", "0"]
    assert select(body, "//hp:pageNum/@pos") == ["BOTTOM_CENTER"]
    assert b"synthetic" not in ZipFile(io.BytesIO(file)).read("Contents/content.hpf")
    (tmp_path / "a.hwpx").write_bytes(file)
    with Reader(tmp_path / "a.hwpx") as reader:
        assert reader.tables[0].rows[3] == ["합계", "", "1,334,000,000", "9.5%", "⚠"]


def test_docx_has_native_structure():
    document = docx.Document(io.BytesIO(written(SAMPLE, Format.DOCX)))
    paragraphs = {paragraph.text: paragraph for paragraph in document.paragraphs}
    styles = [paragraphs[text].style.name for text in (document.core_properties.title, "1. 개요", "가. 추진 순서")]
    assert styles == ["Title", "Heading 1", "Heading 2"]
    first, nested, last = (paragraphs[text]._p.pPr.numPr for text in ("견적 접수", "선급금 지급", "설치"))
    assert (first.ilvl.val, nested.ilvl.val) == (0, 1)
    assert first.numId.val == last.numId.val != nested.numId.val
    assert "https://www.law.go.kr/?a=1&b=2" in [link.url for p in document.paragraphs for link in p.hyperlinks]
    (table,) = document.tables
    assert table.rows[0]._tr.xpath("w:trPr/w:tblHeader")
    assert table.cell(1, 2).paragraphs[0].alignment.name == "RIGHT"
    page = document.sections[0]
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert page.footer._element.xpath("//w:fldSimple/@w:instr") == ["PAGE"]


def test_pdf_is_a4_with_numbered_pages_and_a_repeated_header():
    pdf = PdfReader(io.BytesIO(written(f"{SAMPLE}\n\n{LONG_TABLE}", Format.PDF)))
    last = pdf.pages[-1]
    assert (round(last.mediabox.width), round(last.mediabox.height)) == (595, 842)
    assert re.fullmatch(rf"(?s)번호\s*금액.*- {len(pdf.pages)} -", last.extract_text().strip())
    assert (pdf.metadata.title, pdf.outline[0].title) == ("2026년 하반기 설비 투자 검토 보고", "1. 개요")


@needs("pdftotext")
@pytest.mark.parametrize("name", ["long word", "100 columns", "deep lists"])
def test_nothing_runs_into_the_pdfs_margin(name):
    command = ["pdftotext", "-bbox", "-", "-"]
    boxes = subprocess.run(command, input=written(AWKWARD[name], Format.PDF), capture_output=True, check=True).stdout
    assert max(map(float, re.findall(rb'xMax="([\d.]+)"', boxes))) < design.PAGE_WIDTH - design.SIDE_MARGIN + 1


def test_html_fetches_and_runs_nothing():
    page = written("# </title><script>a()</script>\n\n![그림](https://a.example/b.png)", Format.HTML).decode()
    assert "default-src 'none'" in page
    assert not re.search(r"<script|<img|<link|url\(|@import", page)


@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("📊 현황 ✅ 완료, ❌ 반려 ⚠️", "현황 ✓ 완료, × 반려 ⚠"),
        ("1️⃣ 좋아요🎉 ⭐⭐ 🇰🇷 👨‍👩‍👧", "① 좋아요 ★★ KR "),
        ("🔴 위험", "● 위험"),
        ("🚀", "(rocket)"),
        ("※ ㎡ ℃ ① ☎ ★ → ㈜", "※ ㎡ ℃ ① ☎ ★ → ㈜"),
        ("\u1112\u1161\u11ab글", "한글"),
    ],
)
def test_emoji_become_signs_that_a_text_font_has(markdown, printed):
    assert on_paper(markdown) == [printed]


def test_red_and_green_lights_can_be_told_apart():
    markdown = "🔴 위험, **🟢** 양호"
    (paragraph,) = docx.Document(io.BytesIO(written(markdown, Format.DOCX))).paragraphs
    in_docx = [f"#{run.font.color.rgb}" for run in paragraph.runs if run.text == "●"]
    hwpx = written(markdown, Format.HWPX)
    shapes = select(part(hwpx, "Contents/section0.xml"), "//hp:run[hp:t='●']/@charPrIDRef")
    in_hwpx = [select(part(hwpx, "Contents/header.xml"), f"//hh:charPr[@id={n}]/@textColor")[0] for n in shapes]
    in_html = re.findall(r'color: (#\w+)">●', written(markdown, Format.HTML).decode())
    assert in_docx == in_hwpx == in_html == ["#D93025", "#188038"]


@pytest.mark.parametrize(
    ("markdown", "title"),
    [
        ("# 가\n## 나", "가"),
        ("## 가\n### 나", "가"),
        ("# 가\n# 나", "가"),
        ("# 1. 가\n# 2. 나", "무제"),
        ("글\n# 가", "무제"),
    ],
)
def test_the_title_is_an_opening_heading_that_is_not_a_section(markdown, title):
    assert read(markdown, "무제").title == title


def test_prose_gives_way_to_figures():
    (grid,) = fitted(read(f"|설명|금액|\n|-|-|\n|{'긴 설명 ' * 80}|1,234,567,890,123|", "").blocks[0])
    assert sum(grid.widths) == pytest.approx(design.TEXT_WIDTH)
    assert ems("1,234,567,890,123") < grid.rooms[1] < grid.rooms[0] / 2


def test_a_wide_table_continues_below_with_its_first_column():
    headers = [list(map(plain, grid.rows[0])) for grid in fitted(read(WIDE_TABLE, "").blocks[0])]
    assert {header[0] for header in headers} == {"열0"}
    assert [name for header in headers for name in header[1:]] == [f"열{n}" for n in range(1, 100)]


def test_what_is_past_the_limit_follows_as_running_text(monkeypatch):
    monkeypatch.setattr("mundap.documents.paging.MOST_PIECES", 4)
    first, notice, rest = on_paper("처음\n\n|가|나|\n|-|-|\n|다|라|\n\n3. 끝")
    assert (first, notice[0], rest) == ("처음", "※", "가 | 나 / 다 | 라 / 3. 끝")


MARKUP = ["# ", "- ", "1. ", "> ", "\n", "\n\n", "    ", "|", "\n|-|\n", "```", "**", "*", "~~", "`", "---", "<br>"]


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from([*MARKUP, "[가](http://a.example)", "🚀"]) | st.text(max_size=3), min_size=10).map("".join)
)
def test_any_text_gives_files_that_open(markdown):
    assert select(part(written(markdown, Format.HWPX), "Contents/section0.xml"), "hp:p[1]/hp:run/hp:secPr")
    assert docx.Document(io.BytesIO(written(markdown, Format.DOCX))).sections
    assert PdfReader(io.BytesIO(written(markdown, Format.PDF))).pages


def test_a_row_taller_than_the_page_continues_on_the_next():
    lines = [f"{n}째 줄" for n in range(150)]
    pdf = PdfReader(io.BytesIO(written(f"|머리|\n|-|\n|{'<br>'.join(lines)}|", Format.PDF)))
    assert len(pdf.pages) == 3
    assert re.findall(r"\d+째 줄", "".join(page.extract_text() for page in pdf.pages)) == lines
