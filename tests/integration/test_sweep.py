"""The sweep removes what is left over, and nothing else."""

from datetime import timedelta
from functools import partial

import pytest

from mundap.store.addresses import RATES_INDEX, Owner
from mundap.store.transaction import Transaction, transact
from mundap.usecases.jobs import sweep as sweeping
from mundap.usecases.jobs.sweep import sweep
from mundap_shared.frozen import replace
from mundap_shared.ports import Clock, Item, Key
from tests.integration.watching import FORMWORK, import_wages, run, watched
from tests.support import Client

SPACE = Owner("owner").topic("t")
ESTIMATE = f"{FORMWORK} 산출서 만들어줘"


def hours_later(services, hours):
    class Later(Clock):
        def now(self):
            return super().now() + timedelta(hours=hours)

    return replace(services, clock=Later())


def files(services, prefix="topics/"):
    return {(file.key, file.version) for file in services.blobs.versions(prefix, None, 1000)}


def put(services, key):
    return key, services.blobs.put(key, b"left over")


def test_only_versions_over_a_day_old_that_no_record_names_go(services):
    client = Client(services)
    key = client.say("t", ESTIMATE)["artifact"]["file_path"]
    kept = files(services) | {put(services, "topics/notes.txt")}
    left_over = {put(services, key), put(services, f"{key}.pdf"), put(services, "topics/nobody/gone/life_1/a/b.md")}

    run(sweep, hours_later(services, 23))
    assert files(services) == kept | left_over
    assert run(sweep, hours_later(services, 25)).tally == {"files_removed": 3}
    assert files(services) == kept
    assert client.get("/api/topics/t/artifacts/1").status == 200


def test_a_record_of_an_unknown_kind_keeps_its_file(sqlite):
    _, version = file = put(sqlite, f"topics/{SPACE.owner.partition}/t/life_1/a/b.bin")
    sqlite.table.commit([Item(Key(SPACE.partition, "zzz"), f'{{"format":9,"file":"{version}"}}', "r")], [], {})
    run(sweep, hours_later(sqlite, 25))
    assert files(sqlite) == {file}


def test_replaced_rates_go_a_day_after_they_were_replaced(services):
    import_wages(services, "2027-01-01", 보통인부=180_000)
    import_wages(hours_later(services, 48), "2027-01-01", 보통인부=181_000)
    run(sweep, hours_later(services, 49))
    assert len(files(services, "rates/")) == 2
    run(sweep, hours_later(services, 73))
    index = Transaction(services).get(RATES_INDEX)
    assert files(services, "rates/") == {(index.blob_key, index.blob_version)}


def test_an_interrupted_deletion_is_finished(services):
    client = watched(services, ESTIMATE)
    client.say("other", ESTIMATE)
    transact(services, lambda tx: tx.put_topic(SPACE, tx.get(SPACE.head), deleting=True))
    assert run(sweep, services).tally == {"deletions": 1}
    assert services.table.query(SPACE.partition, "", None, 10) == ([], False)
    assert {key.split("/")[2] for key, _ in files(services)} == {"other"}


class Countdown:
    def __init__(self, looks):
        self.looks = looks

    @property
    def remaining(self):
        self.looks -= 1
        return self.looks + 1


@pytest.mark.parametrize("page", [2, 100])
def test_a_sweep_that_runs_out_of_time_goes_on_where_it_stopped(sqlite, monkeypatch, page):
    monkeypatch.setattr(sweeping, "FILES_PAGE", page)
    client = Client(sqlite)
    # More files to keep than one run gets through, so starting over would never reach the end.
    keys = [client.say(f"t{number}", ESTIMATE)["artifact"]["file_path"] for number in range(6)]
    kept = files(sqlite)
    for key in keys:
        put(sqlite, key)
    short_run = partial(run, sweep, hours_later(sqlite, 25))
    assert not short_run(deadline=Countdown(4)).finished
    assert any(short_run(deadline=Countdown(4)).finished for _ in range(20))
    assert files(sqlite) == kept
    put(sqlite, keys[0])
    assert short_run().tally == {"files_removed": 1}
