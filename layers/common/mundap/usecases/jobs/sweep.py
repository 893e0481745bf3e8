"""Finishing interrupted deletions, and removing the files that no record names."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from itertools import groupby

from mundap.store.addresses import ARTIFACTS, DELETING, RATES_INDEX, Address, Owner
from mundap.store.transaction import Transaction, transact
from mundap.usecases.jobs.run import PAGE, Run
from mundap.usecases.topics import finish_deletion
from mundap_shared.ports import BlobVersion, Key, Services
from mundap_shared.records import Record, TopicRecord

GRACE = timedelta(days=1)
"""A file is written minutes at most before the record that names it."""
FILES_PAGE = 500


class SweepCursor(Record):
    after: str | None = None
    """The last key under topics/ that this pass has dealt with."""


CURSOR = Address(Key("jobs", "sweep"), SweepCursor)


class _OwnerByDigest(Owner):
    """An owner as keys give one."""

    @property
    def partition(self) -> str:
        return self.name


def sweep(run: Run) -> None:
    _finish_deletions(run)
    with run.isolated(RATES_INDEX.key.partition):
        _sweep_rates(run)
    _sweep_topics(run)


def _finish_deletions(run: Run) -> None:
    for key in run.listed(DELETING):
        with run.isolated(key.partition):
            topic = Transaction(run.services).get(Address(key, TopicRecord))
            if topic and topic.deleting:
                finish_deletion(run.services, _OwnerByDigest(key.partition.partition("#")[0]).topic(topic.id), topic)
                run.tally["deletions"] += 1


def _sweep_rates(run: Run) -> None:
    index = Transaction(run.services).get(RATES_INDEX)
    # A request that read the index just before an import may yet ask for the file that it replaced.
    if index and index.imported_at > run.services.clock.now() - GRACE:
        return
    after = None
    while run.has_time() and (page := run.services.blobs.versions("rates/", after, FILES_PAGE)):
        _remove(run, [file for file in _old(run, page) if not (index and index.blob_version == file.version)])
        after = page[-1].key


def _sweep_topics(run: Run) -> None:
    after = (Transaction(run.services).get(CURSOR) or SweepCursor()).after
    while run.has_time():
        page = run.services.blobs.versions("topics/", after, FILES_PAGE)
        for partition, group in groupby(page, _partition_of):
            if not run.has_time():
                break
            files = list(group)
            if partition:
                with run.isolated(partition):
                    _remove(run, _unnamed(run.services, partition, _old(run, files)))
            after = files[-1].key
        transact(run.services, partial(_save_cursor, after if page else None))
        if not page:
            return


def _save_cursor(after: str | None, tx: Transaction) -> None:
    tx.put(CURSOR, SweepCursor(after=after))


def _partition_of(file: BlobVersion) -> str | None:
    """None for a file that is not laid out as a topic's, and so is not ours to remove."""
    match file.key.split("/"):
        case [_, owner, topic_id, _incarnation, _, *_]:
            return _OwnerByDigest(owner).topic(topic_id).partition
    return None


def _old(run: Run, files: Sequence[BlobVersion]) -> list[BlobVersion]:
    cutoff = run.services.clock.now() - GRACE
    return [file for file in files if file.written_at < cutoff]


def _unnamed(services: Services, partition: str, files: list[BlobVersion]) -> list[BlobVersion]:
    """The files whose version occurs in none of a topic's records, of whatever kind or format.

    Artifacts name nearly all files, so the other records are read only for those that they leave.
    """
    for prefix in (ARTIFACTS, ""):
        after, more = None, True
        while files and more:
            items, more = services.table.query(partition, prefix, after, PAGE)
            text = "".join(item.body for item in items)
            files = [file for file in files if file.version not in text]
            after = items[-1].key.sort if items else None
    return files


def _remove(run: Run, files: Sequence[BlobVersion]) -> None:
    for file in files:
        run.services.blobs.delete(file.key, file.version)
        run.tally["files_removed"] += 1
