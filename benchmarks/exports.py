"""Whether every line and cell of a text comes back from each format, through a reader that did not write it.

python -m benchmarks.exports REPORTS.jsonl    each line has a Markdown "text"
python -m benchmarks.exports        time and memory for the largest documents
"""

import argparse
import html
import io
import json
import re
import resource
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime
from itertools import cycle, islice
from pathlib import Path

from hwp_hwpx_parser import Reader  # type: ignore[import-untyped]
from pypdf import PdfReader

from mundap.documents.formats import Format, Source, write
from mundap.labor.book import built_in_book
from mundap.labor.calculator import calculate
from mundap_shared import limits
from mundap_shared.errors import MundapError
from mundap_shared.wire.labor import LaborCostInput

CREATED = datetime(2026, 12, 25, tzinfo=UTC)
SECTION = """## 설비 투자

**투자수익률(ROI)**은 5~7%로 보이며, 근거는 [법령](https://law.example/a)에 있습니다. 압출기는 상반기에 교체합니다.

- 생산 설비를 교체하는 동안에는 예비 설비를 돌립니다.
  1. 견적 접수

| 구분 | 내용 | 금액(원) |
|---|---|---|
| 압출기 | 노후 설비 2대를 고효율 기종으로 교체 | 1,250,000,000 |
| 검사 장비 | 비전 검사기 | 84,000,000 |

"""
LARGEST = {
    "report": ("# 보고서\n\n", SECTION),
    "long table": ("|번호|항목|수량|단가|금액|\n|-|-|-|-|-|\n", "| 17 | 유로폼 설치 | 500 | 36,401 | 18,200,500 |\n"),
    "100 columns": ("|열" * 100 + "\n" + "|-" * 100 + "\n", "|12,345" * 100 + "\n"),
    "tiny cells": ("|a|b|c|d\n|-|-|-|-\n", "|1|2|3|4\n"),
    "tiny items": ("", "- 가\n"),
    "one word": ("", "W"),
    "one cell": ("|가|나|\n|-|-|\n|다|", "라마 바사 "),
    "emphasis": ("", "*가* **나** "),
}


def read_hwpx(content: bytes) -> str:
    with tempfile.NamedTemporaryFile(suffix=".hwpx") as file:
        file.write(content)
        file.flush()
        with Reader(file.name) as reader:
            return str(reader.text)


def read_docx(content: bytes) -> str:
    command = ["pandoc", "--from=docx", "--to=html", "--wrap=none", "--standalone", "--quiet"]
    return read_html(subprocess.run(command, input=content, capture_output=True, check=True).stdout)


def read_html(content: bytes) -> str:
    return html.unescape(re.sub("<[^>]*>", "", content.decode().partition("</head>")[2]))


def read_pdf(content: bytes) -> str:
    return "".join(re.sub(r"- \d+ -\s*$", "", page.extract_text()) for page in PdfReader(io.BytesIO(content)).pages)


READERS: dict[Format, Callable[[bytes], str]] = {
    Format.HTML: read_html,
    Format.DOCX: read_docx,
    Format.HWPX: read_hwpx,
    Format.PDF: read_pdf,
}


def letters(text: str) -> str:
    return re.sub("[^0-9A-Za-z가-힣一-鿿]", "", text)


def pieces(markdown: str) -> Iterator[str]:
    """The letters and digits of each line and cell, found without the product's parser."""
    for line in markdown.splitlines():
        line = re.sub(
            r"^[\s>*+-]*(\d+[.)](\s|$)|```.*)|\]\((https?:|mailto:|#)[^)]*\)|<br ?/?>|\d\ufe0f?\u20e3", "|", line
        )
        yield from filter(None, map(letters, html.unescape(line).split("|")))


def lost(markdown: str, file_format: Format) -> list[str]:
    """The pieces that come back less often than they were written."""
    found = letters(READERS[file_format](write(Source("문서", markdown, CREATED), file_format).content))
    return [piece for piece, times in Counter(pieces(markdown)).items() if found.count(piece) < times]


def round_trip(path: Path) -> None:
    texts = [json.loads(line)["text"] for line in path.read_text().split("\n") if line]
    print(f"{len(texts)} texts, {sum(1 for text in texts for _ in pieces(text)):,} lines and cells")
    for file_format in READERS:
        losses = [(number, piece) for number, text in enumerate(texts, 1) for piece in lost(text, file_format)]
        print(f"{file_format}: {len(losses)} lost")
        for number, piece in losses[:10]:
            print(f"  text {number}: {piece[:60]}")


def largest_estimate() -> Source:
    book, today = built_in_book(), date(2026, 12, 25)
    items = []
    for norm in book.norms:
        item = {"entity_id": norm.entity_id, "quantity": 12.5}
        try:
            calculate(LaborCostInput.model_validate({"items": [item]}), book, today)
        except MundapError:
            continue
        items.append(item)
    asked = {"items": list(islice(cycle(items), limits.ESTIMATE_ITEMS)), "small_job_minimum": True}
    result = calculate(LaborCostInput.model_validate(asked), book, today)
    return Source("산출서", "", CREATED, {"input": asked, "result": result.model_dump(mode="json")})


def cost(source: Source, file_format: Format) -> str:
    started = time.process_time()
    write(source, file_format)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{file_format} {time.process_time() - started:4.1f} s {megabytes:4} MB"


def alone(source: Source, file_format: Format) -> str:
    with ProcessPoolExecutor(1) as process:
        return process.submit(cost, source, file_format).result()


def largest() -> None:
    """Processor time, the writer's imports included, and peak memory, each in a process of its own."""
    for name, (opening, repeated) in LARGEST.items():
        times = (limits.STORED_BYTES - len(opening.encode())) // len(repeated.encode())
        source = Source(name, opening + repeated * times, CREATED)
        print(
            f"{name:14}",
            *(alone(source, each) for each in (Format.DOCX, Format.HWPX, Format.PDF)),
            sep="  ",
            flush=True,
        )
    print(f"{'2,000 items':14}", alone(largest_estimate(), Format.XLSX), sep="  ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", nargs="?", type=Path)
    reports = parser.parse_args().reports
    round_trip(reports) if reports else largest()
