"""The source that a figure rests on."""

from pydantic import Field

from mundap_shared.wire.base import Model


class Citation(Model):
    source: str = Field(examples=["상속세 및 증여세법"])
    article: str = Field(examples=["제53조"])
    title: str = Field(examples=["증여재산 공제"])
    url: str | None = None

    def __str__(self) -> str:
        return f"{self.source} {self.article}"
