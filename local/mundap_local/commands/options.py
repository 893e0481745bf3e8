"""The options that commands share."""

import argparse
import shlex
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from pathlib import Path
from typing import TypeAlias

from pydantic import TypeAdapter

from mundap_local.stores import open_aws, open_sqlite
from mundap_shared.ports import Clock, Services
from mundap_shared.wire.base import Day

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

DEFAULT_DATA_DIR = Path(".mundap")


def store_options() -> argparse.ArgumentParser:
    store = argparse.ArgumentParser(add_help=False)
    store.add_argument("--store", choices=["sqlite", "aws"], default="sqlite", help="default: %(default)s")
    store.add_argument("--data-dir", type=Path, default=DEFAULT_DATA_DIR, metavar="DIR", help="default: %(default)s")
    store.add_argument("--today", type=day, metavar="YYYY-MM-DD", help="calculate as if it were this day")
    return store


def open_services(args: argparse.Namespace) -> AbstractContextManager[Services]:
    clock = Clock(args.today)
    return nullcontext(open_aws(clock)) if args.store == "aws" else open_sqlite(args.data_dir, clock)


def next_command(args: argparse.Namespace, *words: str) -> str:
    """A command to suggest, which opens the same store as this one."""
    if args.store == "aws":
        words += ("--store", "aws")
    elif args.data_dir != DEFAULT_DATA_DIR:
        words += ("--data-dir", str(args.data_dir))
    return shlex.join(("mundap", *words))


def day(text: str) -> date:
    try:
        return TypeAdapter(Day).validate_python(date.fromisoformat(text))
    except ValueError:
        raise argparse.ArgumentTypeError("1900년부터 2099년 사이의 날짜를 YYYY-MM-DD로 적어 주세요.") from None
