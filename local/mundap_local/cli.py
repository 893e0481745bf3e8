"""The `mundap` command."""

import argparse
import json
import signal
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import date
from pathlib import Path

from mundap.usecases.rates import import_rates
from mundap_lambda.logs import logger
from mundap_lambda.runtime import stream_prelude
from mundap_lambda.stream import Stream
from mundap_local.functions import FUNCTIONS, Functions
from mundap_local.gateway import Gateway
from mundap_local.openapi import openapi_json
from mundap_local.rates.reading import read_rates
from mundap_local.rates.report import report
from mundap_local.stores import open_aws, open_sqlite
from mundap_local.terminal_chat import converse
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Clock, Services

DEFAULT_PORT = 8000
DEFAULT_DATA_DIR = Path(".mundap")


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        return int(args.run(args))
    except MundapError as error:
        print(f"오류: {error.message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _serve(args: argparse.Namespace) -> int:
    with _services(args) as services:
        try:
            gateway = Gateway(args.port, Functions(services, args.allow_origin), args.allow_origin)
        except (OSError, OverflowError) as error:
            raise MundapError(
                Code.INTERNAL, f"{args.port}번 포트를 열 수 없습니다. --port로 바꿔 주세요. ({error})"
            ) from None
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with gateway, suppress(KeyboardInterrupt):
            print(f"문답 서버가 {gateway.url} 에서 실행 중입니다. (끝내려면 Ctrl-C)", flush=True)
            gateway.serve_forever()
    return 0


def _chat(args: argparse.Namespace) -> int:
    logger().setLevel("ERROR")
    with _services(args) as services:
        return 0 if converse(Functions(services), args.messages, args.topic) else 1


def _invoke(args: argparse.Namespace) -> int:
    try:
        event = json.loads(args.event.read_bytes())
    except (OSError, ValueError) as error:
        raise MundapError(Code.INVALID, f"이벤트 파일을 읽을 수 없습니다: {args.event} ({error})") from None
    if not (isinstance(event, dict) and all(isinstance(event.get(name), str) for name in ("httpMethod", "path"))):
        raise MundapError(Code.INVALID, f"httpMethod와 path가 있는 API Gateway 이벤트가 아닙니다: {args.event}")
    with _services(args) as services:
        reply = Functions(services).invoke(args.function, event)
        if isinstance(reply, Stream):
            sys.stdout.buffer.write(stream_prelude(reply))
            for chunk in reply.chunks:
                sys.stdout.buffer.write(chunk)
                sys.stdout.buffer.flush()
            print()
        else:
            print(json.dumps(reply, ensure_ascii=False))
    return 0


def _import_rates(args: argparse.Namespace) -> int:
    rates = read_rates(args.file, args.effective_from)
    with _services(args) as services:
        print(report(import_rates(services, rates)))
    return 0


def _openapi(_: argparse.Namespace) -> int:
    sys.stdout.write(openapi_json())
    return 0


def _services(args: argparse.Namespace) -> AbstractContextManager[Services]:
    clock = Clock(args.today)
    return nullcontext(open_aws(clock)) if args.store == "aws" else open_sqlite(args.data_dir, clock)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("날짜는 YYYY-MM-DD 형식이어야 합니다.") from None


def _parser() -> argparse.ArgumentParser:
    store = argparse.ArgumentParser(add_help=False)
    store.add_argument("--store", choices=["sqlite", "aws"], default="sqlite", help="default: %(default)s")
    store.add_argument("--data-dir", type=Path, default=DEFAULT_DATA_DIR, metavar="DIR", help="default: %(default)s")
    store.add_argument("--today", type=_day, metavar="YYYY-MM-DD", help="calculate as if it were this day")

    parser = argparse.ArgumentParser(prog="mundap", description="Korean consultations that end in a document.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", parents=[store], help="serve the API on loopback")
    serve.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s; 0 picks a free one")
    serve.add_argument("--allow-origin", metavar="ORIGIN", help="let a web app on this origin call the API")
    serve.set_defaults(run=_serve)

    chat = commands.add_parser("chat", parents=[store], help="talk in the terminal")
    chat.add_argument("messages", nargs="*", metavar="MESSAGE", help="sent in turn; without any, type them")
    chat.add_argument("--topic", metavar="ID", help="continue this topic, or start it under this id")
    chat.set_defaults(run=_chat)

    invoke = commands.add_parser("invoke", parents=[store], help="run a function on an event file")
    invoke.add_argument("function", type=lambda name: name.lower().removesuffix("function"), choices=list(FUNCTIONS))
    invoke.add_argument("event", type=Path, metavar="EVENT.json")
    invoke.set_defaults(run=_invoke)

    rates = commands.add_parser("rates", help="manage wages and norms").add_subparsers(required=True, metavar="ACTION")
    importing = rates.add_parser("import", parents=[store], help="add a wage table or norms from CSV or XLSX")
    importing.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument("--effective-from", type=_day, metavar="YYYY-MM-DD", help="for a file that has no date")
    importing.set_defaults(run=_import_rates)

    commands.add_parser("openapi", help="print the OpenAPI description").set_defaults(run=_openapi)
    return parser
