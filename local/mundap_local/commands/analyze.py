"""`mundap analyze`: an idea's report on stdout and its progress on stderr, through the analyze handler."""

import argparse
import json
import sys
from http import HTTPStatus

from mundap_lambda.logs import logger
from mundap_local.commands.options import Commands, next_command, open_services, store_options
from mundap_local.functions import Functions
from mundap_local.gateway import DEFAULT_USER
from mundap_shared.analysis_events import (
    AnalysisEvent,
    ArtifactEvent,
    ErrorEvent,
    ProgressEvent,
    Status,
    Step,
    TextEvent,
    decode,
)

STEPS: dict[Step, str] = {
    "keywords": "아이디어 검토",
    "github": "GitHub 검색",
    "tavily": "웹 검색",
    "ranking": "결과 정리",
    "report": "보고서 작성",
}
STATUSES: dict[Status, str] = {"started": "중", "completed": "완료", "error": "실패"}


def register(commands: Commands) -> None:
    analyze = commands.add_parser("analyze", parents=[store_options()], help="judge whether an app idea can be built")
    analyze.add_argument("idea", nargs="+", metavar="IDEA")
    analyze.add_argument("--topic", metavar="ID", help="add the report to this topic as a new version")
    analyze.set_defaults(run=_analyze)


def _analyze(args: argparse.Namespace) -> int:
    logger().setLevel("CRITICAL")
    body = json.dumps({"idea": " ".join(args.idea), "topic_id": args.topic}).encode()
    with open_services(args) as services:
        reply = Functions(services).request(DEFAULT_USER, "POST", "/api/analyze", body)
        if reply.status != HTTPStatus.OK:
            _show(ErrorEvent(data=json.loads(b"".join(reply.chunks))["error"]["message"]))
            return 1
        last = None
        for event in filter(None, map(decode, reply.chunks)):
            if isinstance(last, TextEvent) and not (isinstance(event, TextEvent) or last.data.endswith("\n")):
                print(flush=True)
            _show(last := event)
    if not isinstance(last, ArtifactEvent):
        return 1
    print(f"{last.data.version}번 버전으로 저장했습니다.", file=sys.stderr)
    print("이어서 질문하기:", next_command(args, "chat", "--topic", last.data.topic_id), file=sys.stderr)
    return 0


def _show(event: AnalysisEvent) -> None:
    match event:
        case TextEvent(data=text):
            print(text, end="", flush=True)
        case ProgressEvent(data=progress):
            line = f"[{progress.percent:3}%] {STEPS[progress.step]} {STATUSES[progress.status]}"
            print(f"{line}: {progress.detail}" if progress.detail else line, file=sys.stderr)
        case ErrorEvent(data=message):
            print(f"오류: {message}", file=sys.stderr)
