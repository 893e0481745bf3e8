"""`mundap jobs run`: what the schedules do on AWS."""

import argparse

from mundap.adapters.eventbridge import EventBridgeBus
from mundap.adapters.settings import Settings
from mundap.usecases.jobs.freshness import days_overdue
from mundap.usecases.jobs.run import Outcome, Run
from mundap_lambda.jobs import JOBS, run_job
from mundap_lambda.logs import logger
from mundap_local.commands.options import Commands, open_services, store_options
from mundap_local.file_bus import FileBus
from mundap_local.functions import LocalContext
from mundap_shared.errors import Code, MundapError
from mundap_shared.ports import Bus

_TITLES = {"reminders": "신고 기한 알림", "reprice": "노무비 재계산", "sweep": "저장소 정리"}
"""`freshness` changes nothing. Its figures end every run, as warnings."""
_OUTCOMES: dict[Outcome, str] = {
    "checked": "대화 {}개 확인",
    "busy": "답변 중인 대화 {}개는 다음에",
    "messages": "메시지 {}개 추가",
    "events": "이벤트 {}개 발행",
    "deletions": "중단된 삭제 {}건 완료",
    "files_removed": "쓰이지 않는 파일 {}개 삭제",
    "failed": "{}건 실패",
}


def register(commands: Commands) -> None:
    jobs = commands.add_parser("jobs", help="the scheduled jobs").add_subparsers(required=True, metavar="ACTION")
    run = jobs.add_parser("run", parents=[store_options()], help="send reminders, re-price estimates and sweep")
    run.add_argument("--only", choices=list(JOBS), help="run one job")
    run.set_defaults(run=_run)


def open_bus(args: argparse.Namespace) -> Bus:
    settings = Settings()
    if args.store == "aws" and (name := settings.get("MUNDAP_BUS")):
        return EventBridgeBus(name)
    # A deployment's events would count as published without having reached its bus.
    if args.store == "aws" and not settings.get("AWS_ENDPOINT_URL"):
        raise MundapError(Code.STORE_UNAVAILABLE, "--store aws로 작업을 실행하려면 환경 변수 MUNDAP_BUS가 필요합니다.")
    return FileBus(args.data_dir / "events.jsonl")


def _run(args: argparse.Namespace) -> int:
    logger().setLevel("ERROR")
    with open_services(args) as services:
        bus, runs = open_bus(args), []
        for job in (job for job in _TITLES if args.only in (None, job)):
            runs.append(run_job(services, bus, job, LocalContext()))
            print(f"{_TITLES[job]}: {_summary(runs[-1])}")
        if isinstance(bus, FileBus) and any(run.tally["events"] for run in runs):
            print(f"이벤트는 {bus.path} 에 기록했습니다.")
        overdue = days_overdue(services)
    if not (runs or any(overdue)):
        print("세법과 노임표 모두 확인할 때가 되지 않았습니다.")
    if overdue.law:
        print(f"주의: 세법을 마지막으로 확인한 날에서 {overdue.law}일이 지났습니다.")
    if overdue.wages:
        print("주의: 새 노임표가 적용될 때가 지났습니다. mundap rates import로 가져와 주세요.")
    return int(any(run.tally["failed"] for run in runs))


def _summary(run: Run) -> str:
    done = [text.format(run.tally[outcome]) for outcome, text in _OUTCOMES.items() if run.tally[outcome]]
    return ", ".join(done if run.finished else [*done, "남은 일은 다시 실행하면 이어서 합니다"]) or "할 일 없음"
