"""Which estimate a watched topic stands for, and what its user last saw it come to."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from mundap.dialogue.state import DialogueState
from mundap.korean.writing import formal, long_date
from mundap.labor.book import Book
from mundap.labor.chat.skill import LaborSkill
from mundap.store.addresses import TopicSpace, seq_no_in
from mundap.store.files import read_checked
from mundap.store.transaction import Transaction
from mundap_shared.errors import Code
from mundap_shared.ports import Services
from mundap_shared.records import ArtifactRecord, TopicRecord
from mundap_shared.wire.labor import LaborCostInput, LaborCostResult
from mundap_shared.wire.topics import Metadata

FILENAME = "estimate.md"


@dataclass(frozen=True)
class SeenEstimate:
    request: LaborCostInput
    result: LaborCostResult
    assumptions: list[str]
    saved: bool = False
    """It is a 산출서, which the conversation may since have moved on from."""
    edited: bool = False
    """The latest version holds text of the user's own, which cannot be priced."""


def watched_estimate(services: Services, space: TopicSpace, topic: TopicRecord, book: Book) -> SeenEstimate | None:
    """The 산출서 that the user saved, or without one, the estimate in the conversation."""
    # Messages and artifacts never change, so they are read apart from the commit, which may name only so many keys.
    reads = Transaction(services)
    return _saved(services, reads, space, topic) or _discussed(reads, space, topic, book, services.clock.today())


def _saved(services: Services, reads: Transaction, space: TopicSpace, topic: TopicRecord) -> SeenEstimate | None:
    lineage = list(_lineage(reads, space, topic))
    priced = next((artifact for artifact in lineage if artifact.data), None)
    if priced is None or priced.data is None or all(artifact.origin == "job" for artifact in lineage):
        return None
    seq_no = next(filter(None, (seq_no_in(artifact.message_id or "") for artifact in lineage)), None)
    data = json.loads(read_checked(services.blobs, priced.data, Code.ARTIFACT_CORRUPT))
    result = LaborCostResult.model_validate(data["result"])
    assumptions = _assumptions(_metadata(reads, space, seq_no), result) if seq_no else []
    request = LaborCostInput.model_validate(data["input"])
    return SeenEstimate(request, result, assumptions, saved=True, edited=lineage[0].origin == "edit")


def _lineage(reads: Transaction, space: TopicSpace, topic: TopicRecord) -> Iterator[ArtifactRecord]:
    """The latest version and those that it was made from, but for any that an edited message took back."""
    version = topic.latest_versions.get(FILENAME)
    while version:
        artifact = reads.get_named(space.artifact(version))
        if not topic.is_superseded(seq_no_in(artifact.message_id or "") or 0):
            yield artifact
        version = artifact.base_version


def _discussed(
    reads: Transaction, space: TopicSpace, topic: TopicRecord, book: Book, today: date
) -> SeenEstimate | None:
    form = DialogueState.model_validate(topic.dialogue).form(LaborSkill.name)
    in_doubt = form.asked and form.asked.clarifies
    document = None if in_doubt else LaborSkill(lambda: book).document(form, today)
    if document is None or document.data is None:
        return None
    for seq_no in range(topic.message_count, 0, -1):
        metadata = Metadata() if topic.is_superseded(seq_no) else _metadata(reads, space, seq_no)
        if metadata.skill == LaborSkill.name and metadata.calculation:
            result = LaborCostResult.model_validate(metadata.calculation)
            return SeenEstimate(
                LaborCostInput.model_validate(document.data["input"]), result, _assumptions(metadata, result)
            )
    return None


def _metadata(reads: Transaction, space: TopicSpace, seq_no: int) -> Metadata:
    return Metadata.model_validate(reads.get_named(space.message(seq_no)).metadata or {})


def _assumptions(metadata: Metadata, result: LaborCostResult) -> list[str]:
    """Those that still hold on another day, as a document words them and without chat's Markdown escapes."""
    lasting = (text for text in metadata.assumptions if long_date(result.as_of) not in text)
    return [formal(re.sub(r"\\(.)", r"\1", text)) for text in lasting]
