"""`mundap export`: a topic's document, or a Markdown file, in another format."""

import argparse
import os
import re
from pathlib import Path

from mundap.documents.formats import Format, Source, write
from mundap.store.addresses import Owner
from mundap.store.transaction import Transaction
from mundap.usecases.exports import export
from mundap.usecases.topics import existing_topic
from mundap_local.commands.options import Commands, open_services, store_options
from mundap_local.gateway import DEFAULT_USER
from mundap_shared import limits
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Clock
from mundap_shared.wire.base import ID_PATTERN

_FORMATS = [str(each) for each in Format]


def register(commands: Commands) -> None:
    command = commands.add_parser("export", parents=[store_options()], help="write a document to a file")
    command.add_argument("source", metavar="TOPIC|FILE.md", help="a topic's id, or a Markdown file")
    command.add_argument("--version", type=int, metavar="N", help="default: the topic's latest")
    command.add_argument("--format", choices=_FORMATS, help="default: that of --output, or hwpx")
    command.add_argument("-o", "--output", default=".", metavar="PATH", help="a file or a folder")
    command.add_argument("--user", default=DEFAULT_USER, help="the topic's owner; default: %(default)s")
    command.set_defaults(run=_export)


def _export(args: argparse.Namespace) -> int:
    output = Path(args.output)
    is_folder = output.is_dir() or args.output.endswith(("/", os.sep))
    file_format = _format(args.format, "" if is_folder else output.suffix)
    is_topic = re.fullmatch(ID_PATTERN, args.source)
    name, content = _from_topic(args, file_format) if is_topic else _from_file(Path(args.source), file_format)
    # Only a file that was named is replaced.
    path, mode = (output / name, "xb") if is_folder else (output, "wb")
    try:
        with path.open(mode) as file:
            file.write(content)
    except FileExistsError:
        raise _refusal(f"{path} 파일이 이미 있습니다. 덮어쓰려면 -o로 파일 이름을 지정해 주세요.") from None
    except OSError:
        raise _refusal(f"{path} 파일을 쓸 수 없습니다. 폴더와 권한을 확인해 주세요.") from None
    print(path)
    return 0


def _format(stated: str | None, suffix: str) -> Format:
    implied = suffix.removeprefix(".").lower()
    if implied and not stated and implied not in _FORMATS:
        raise _refusal(f"{implied} 형식으로는 쓸 수 없습니다. {', '.join(_FORMATS)} 중에서 골라 주세요.")
    return Format(stated or implied or Format.HWPX)


def _from_topic(args: argparse.Namespace, file_format: Format) -> tuple[str, bytes]:
    space = Owner(args.user).topic(args.source)
    with open_services(args) as services:
        latest = existing_topic(Transaction(services), space).artifact_count
        if not latest:
            raise _refusal("이 대화에는 아직 문서가 없습니다. ‘계산서 만들어줘’처럼 먼저 요청해 주세요.")
        file = export(services, space, latest if args.version is None else args.version, file_format)
    return file.filename, file.content


def _from_file(path: Path, file_format: Format) -> tuple[str, bytes]:
    try:
        if path.stat().st_size > limits.STORED_BYTES:
            raise MundapError(Code.TOO_LARGE, f"문서가 한도({limits.STORED_BYTES // 1024}KB)를 넘습니다.")
        markdown = path.read_text("utf-8-sig")
    except OSError:
        raise _refusal(f"{path} 파일을 읽을 수 없습니다.") from None
    except UnicodeDecodeError:
        raise _refusal(f"{path} 파일이 UTF-8로 저장한 마크다운이 아닙니다.") from None
    return f"{path.stem}.{file_format}", write(Source(path.stem, markdown, Clock().now()), file_format).content


def _refusal(message: str) -> MundapError:
    return MundapError(Code.INVALID, message)
