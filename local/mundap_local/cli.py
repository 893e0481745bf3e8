"""The `mundap` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from mundap_local.commands import analyze, chat, export, invoke, jobs, openapi, rates, serve, smoke
from mundap_shared.errors import MundapError


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mundap", description="Korean consultations that end in a document.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (serve, chat, analyze, export, rates, jobs, invoke, smoke, openapi):
        command.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = command_line().parse_args(argv)
    try:
        status = int(args.run(args))
        sys.stdout.flush()
        return status
    except MundapError as error:
        print(f"오류: {error.message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would try the pipe once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
