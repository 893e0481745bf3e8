"""The blobs port on a versioned S3 bucket."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from mundap.adapters.aws import client_config, store_call
from mundap_shared.errors import Code, MundapError

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client


class S3Blobs:
    def __init__(self, bucket: str) -> None:
        self.bucket = bucket

    @cached_property
    def client(self) -> "S3Client":
        import boto3

        return boto3.Session().client("s3", config=client_config())

    def put(self, key: str, content: bytes) -> str:
        with store_call():
            return self.client.put_object(Bucket=self.bucket, Key=key, Body=content)["VersionId"]

    def get(self, key: str, version: str) -> bytes | None:
        with store_call():
            try:
                return self.client.get_object(Bucket=self.bucket, Key=key, VersionId=version)["Body"].read()
            except self.client.exceptions.ClientError as error:
                if error.response["Error"]["Code"] in {"NoSuchKey", "NoSuchVersion"}:
                    return None
                raise

    def delete_all(self, prefix: str) -> None:
        with store_call():
            while versions := self._versions(prefix):
                reply = self.client.delete_objects(Bucket=self.bucket, Delete={"Objects": versions, "Quiet": True})
                if reply.get("Errors"):
                    raise MundapError(Code.STORE_UNAVAILABLE)

    def _versions(self, prefix: str) -> list[Any]:
        page = self.client.list_object_versions(Bucket=self.bucket, Prefix=prefix)
        entries: list[Any] = [*page.get("Versions", []), *page.get("DeleteMarkers", [])]
        return [{"Key": entry["Key"], "VersionId": entry["VersionId"]} for entry in entries]
