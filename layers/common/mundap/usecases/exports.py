"""A stored version as a file to hand in."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote

from mundap.documents.formats import Format, Source, write
from mundap.store.addresses import TopicSpace
from mundap.store.transaction import Transaction
from mundap.usecases.artifacts import read_artifact
from mundap.usecases.topics import existing_topic
from mundap_shared.frozen import Frozen
from mundap_shared.ports import Blobs, Services

LARGEST_REPLY_BYTES = 1024 * 1024
"""Lambda's reply may have 6 MB, and escaping it as JSON can make a text several times as long."""

_NAME_CHARS = 60
_NOT_IN_NAMES = re.compile(r"[^\w()\[\],.·&+~-]+")


class Export(Frozen):
    format: Format
    content: bytes
    filename: str
    plain_filename: str
    """For a client that does not read RFC 5987."""

    @property
    def disposition(self) -> str:
        plain, encoded = (quote(name, safe="") for name in (self.plain_filename, self.filename))
        return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"


def export(services: Services, space: TopicSpace, version: int, file_format: Format) -> Export:
    artifact = read_artifact(services, space, version)
    stem = PurePosixPath(artifact.filename).stem
    title, content = write(Source(stem, artifact.content, artifact.created_at, artifact.data), file_format)
    if file_format is Format.MD:
        return Export(file_format, content, artifact.filename, artifact.filename)
    name = _NOT_IN_NAMES.sub(" ", title).strip(" .-")[:_NAME_CHARS].strip() or stem
    return Export(file_format, content, f"{name}_v{version}.{file_format}", f"{stem}.{file_format}")


def link(services: Services, space: TopicSpace, version: int, file: Export) -> str | None:
    """Where to fetch a file that a reply cannot carry safely, if the store serves files.

    API Gateway passes a binary reply on as base64 unless the client's first Accept type is one that it was told of.
    """
    if (file.format.is_text and len(file.content) <= LARGEST_REPLY_BYTES) or not _serves_files(services.blobs):
        return None
    # No record names the copy, so it goes with the next sweep, or with the topic.
    key = f"{space.blob_prefix(existing_topic(Transaction(services), space))}exports/{version}.{file.format}"
    return services.blobs.link(key, services.blobs.put(key, file.content), file.format.content_type, file.disposition)


def _serves_files(blobs: Blobs) -> bool:
    """Making a link touches no file."""
    return blobs.link("any", "any", "text/plain", "attachment") is not None
