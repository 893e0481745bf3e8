"""Opening the store that a command was asked to use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from mundap.adapters.aws import store_call
from mundap.adapters.dynamodb import LISTING_INDEX, DynamoTable
from mundap.adapters.s3 import S3Blobs
from mundap.adapters.settings import Settings
from mundap_lambda.wiring import aws_services, wired
from mundap_local.folder_blobs import FolderBlobs
from mundap_local.sqlite_table import SqliteTable
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Clock, Services

TABLE_SCHEMA: dict[str, Any] = {
    "BillingMode": "PAY_PER_REQUEST",
    "AttributeDefinitions": [
        {"AttributeName": name, "AttributeType": "S"} for name in ("pk", "sk", "list_pk", "list_sk")
    ],
    "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
    "GlobalSecondaryIndexes": [
        {
            "IndexName": LISTING_INDEX,
            "KeySchema": [
                {"AttributeName": "list_pk", "KeyType": "HASH"},
                {"AttributeName": "list_sk", "KeyType": "RANGE"},
            ],
            "Projection": {"ProjectionType": "KEYS_ONLY"},
        }
    ],
}
"""The table of template.yaml, for emulators."""


@contextmanager
def open_sqlite(data_dir: Path, clock: Clock) -> Iterator[Services]:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        table = SqliteTable(data_dir / "mundap.sqlite3")
    except (OSError, sqlite3.Error) as error:
        raise MundapError(Code.STORE_UNAVAILABLE, f"데이터 폴더를 열 수 없습니다: {data_dir} ({error})") from error
    with closing(table):
        yield wired(table, FolderBlobs(data_dir / "artifacts"), clock, Settings())


def open_aws(clock: Clock) -> Services:
    import boto3

    settings = Settings()
    table, bucket = settings.get("MUNDAP_TABLE"), settings.get("MUNDAP_BUCKET")
    if not (table and bucket):
        raise MundapError(
            Code.STORE_UNAVAILABLE, "--store aws에는 환경 변수 MUNDAP_TABLE과 MUNDAP_BUCKET이 필요합니다."
        )
    if boto3.Session().region_name is None:
        raise MundapError(Code.STORE_UNAVAILABLE, "--store aws에는 AWS 리전 설정(AWS_DEFAULT_REGION)이 필요합니다.")
    if settings.get("AWS_ENDPOINT_URL"):
        provision(DynamoTable(table), S3Blobs(bucket))
    return aws_services(clock)


def provision(table: DynamoTable, blobs: S3Blobs) -> None:
    """Create the table and the bucket on an emulator, unless they are there."""
    with store_call():
        with suppress(table.client.exceptions.ResourceInUseException):
            table.client.create_table(TableName=table.name, **TABLE_SCHEMA)
        s3 = blobs.client
        region = s3.meta.region_name
        # S3 refuses to be told its default region.
        place: Any = {} if region == "us-east-1" else {"CreateBucketConfiguration": {"LocationConstraint": region}}
        with suppress(s3.exceptions.BucketAlreadyOwnedByYou):
            s3.create_bucket(Bucket=blobs.bucket, **place)
        s3.put_bucket_versioning(Bucket=blobs.bucket, VersioningConfiguration={"Status": "Enabled"})
