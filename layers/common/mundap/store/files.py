"""Reading a file that a record names, checked against the digest in that record."""

import hashlib
from typing import Protocol

from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Blobs


class NamedFile(Protocol):
    @property
    def blob_key(self) -> str: ...

    @property
    def blob_version(self) -> str: ...

    @property
    def sha256(self) -> str: ...


def read_checked(blobs: Blobs, file: NamedFile, if_damaged: Code) -> bytes:
    content = blobs.get(file.blob_key, file.blob_version)
    if content is None or hashlib.sha256(content).hexdigest() != file.sha256:
        raise MundapError(if_damaged)
    return content
