"""The README and docs/ against the tree and the product: what they name exists, and their examples run."""

import re
import shlex
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pytest
from markdown_it import MarkdownIt

from mundap_local.cli import command_line
from mundap_shared.errors import Code
from tests.support import Client

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
DEPLOYED = ("functions", "layers", "shared")
FOLDERS = (*DEPLOYED, "local", "benchmarks", "docs", "events", "tests", ".ci")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline(page, kind):
    return [child for token in tokens(page) for child in token.children or () if child.type == kind]


def code_spans(*pages):
    return {span.content for page in pages for span in inline(page, "code_inline")}


def anchors(page):
    titles = (tokens(page)[n + 1].content for n, token in enumerate(tokens(page)) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def commands(page, program):
    """The arguments of each call of a program in the page's shell examples."""
    scripts = "".join(token.content for token in tokens(page) if token.type == "fence" and token.info == "sh")
    calls = re.findall(rf"(?m)^(?:\.venv/bin/)?{program} ((?:'[^']*'|\\\n|[^\n>])*)", scripts)
    return [shlex.split(call.replace("\\\n", ""), comments=True) for call in calls]


@cache
def tree():
    paths = [*ROOT.iterdir(), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))]
    return [f"/{path.relative_to(ROOT).as_posix()}" for path in paths]


@every_page
def test_links_lead_to_a_file_and_a_heading(page):
    links = [link.attrs["href"] for link in inline(page, "link_open")]
    for link in [*links, *(image.attrs["src"] for image in inline(page, "image"))]:
        if not link.startswith("http"):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert {ROOT / link.attrs["href"] for link in inline(PAGES[0], "link_open")} >= set(PAGES[1:])


@every_page
def test_named_files_exist(page):
    """A page may give only the end of a path."""
    source = rf"[\w/-]+\.(py|toml|js|txt|yaml)|({'|'.join(FOLDERS)})/[\w./-]*"
    named = {span.rstrip("/") for span in code_spans(page) if re.fullmatch(source, span)}
    named |= {f"benchmarks/{name}.py" for name in re.findall(r"-m benchmarks\.(\w+)", page.read_text("utf-8"))}
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in tree())] == []


def test_the_error_codes_are_those_of_the_api():
    named = {span for span in code_spans(*PAGES) if re.fullmatch(r"[A-Z]+\.[A-Z_]+", span)}
    # Only `mundap rates import` refuses a file, and a command shows no code.
    assert named == {code.text for code in Code if code is not Code.RATES_INVALID}


def test_every_setting_is_listed():
    sources = (path.read_text("utf-8") for folder in (*DEPLOYED, "local") for path in (ROOT / folder).rglob("*.py"))
    read = {name for source in sources for name in re.findall(r'"((?:MUNDAP|ANTHROPIC|GITHUB|TAVILY)_\w+)"', source)}
    assert read - code_spans(DOCS / "running.md") == set()


def test_the_command_line_takes_every_example():
    examples = [arguments for page in PAGES for arguments in commands(page, "mundap")]
    for arguments in examples:
        assert command_line().parse_args([word.replace("$API_URL", "https://api.example") for word in arguments]).run
    assert examples


def test_the_apis_examples_succeed_in_turn(sqlite):
    examples = commands(DOCS / "api.md", "curl")
    for _, url, *rest in examples:
        path, options = url.removeprefix("localhost:8000"), dict(zip(rest[::2], rest[1::2], strict=True))
        if query := options.get("--data-urlencode"):
            path += f"?{quote(query, safe='=')}"
        body = options.get("-d", "").encode()
        assert Client(sqlite).request("POST" if body else "GET", path, body).status == 200, url
    assert examples
