from hypothesis import given, seed, settings
from hypothesis import strategies as st

from mundap.detectors.reasons import Reason
from mundap.detectors.report import detect
from mundap.markdown.outline import blocks, headings
from mundap.markdown.parser import parser
from tests.unit.detectors.reports import REPORT
from tests.unit.reports.documents import documents

texts = st.one_of(documents, st.text(max_size=60))


@seed(5)
@settings(max_examples=200, deadline=None, database=None)
@given(texts, st.sampled_from(["", f"\n{REPORT}\n"]), texts)
def test_no_text_is_an_error_and_a_report_is_a_piece_of_the_reply(before, middle, after):
    detection = detect(before + middle + after)
    assert detection.reason is not Reason.ERROR
    assert detection.report in before + middle + after
    assert detection.is_report == bool(detection.report)


@seed(5)
@settings(max_examples=200, deadline=None, database=None)
@given(documents)
def test_the_outline_finds_the_marked_headings_that_the_renderer_does(document):
    rendered = [
        token.map[0]
        for token in parser().parse(document)
        if token.type == "heading_open" and token.markup[0] == "#" and not token.level
    ]
    marked = [head for head in headings(blocks(document)) if "\n" not in document[head.start : head.end]]
    assert [document.count("\n", 0, head.start) for head in marked] == rendered
