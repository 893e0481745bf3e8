"""Import plus first request in a fresh process, against a bare handler. Ratios of CPU time from one run.

The processes run in turn, so a busy machine slows them alike. DynamoDB is moto on loopback, in this process.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from mundap_local.emulator import SETTINGS, moto_server
from mundap_local.stores import open_aws
from mundap_shared.ports import Clock

HERE = Path(__file__).parent
BUILT = HERE.parent / ".aws-sam/test"
"""Where `make built` leaves the output of `sam build`."""
GIFT = {"gift_date": "2025-10-15", "donor_relationship": "직계존속", "gift_property_value": 100_000_000}
ESTATE = "2026년 10월 3일에 아버지가 돌아가시고 15억을 남기셨어요. 상속인은 어머니와 자녀 둘이에요."
CASES = [
    ("calculate", "gift tax", "/api/calculate/gift-tax", GIFT),
    ("chat", "a question back", "/api/chat", {"question": "부모님께 1억 받았어요"}),
    ("chat", "a whole gift case", "/api/chat", {"question": "2025년 10월 15일에 부모님께 1억 받았어요"}),
    ("chat", "an estate", "/api/chat", {"question": ESTATE}),
    ("chat", "a labor estimate", "/api/chat", {"question": "강관용접 200A SCH 40 10개소 노무비"}),
]
FIRST_REQUEST = """
import importlib, json, sys, time
started = time.process_time()
reply = getattr(importlib.import_module(sys.argv[1]), sys.argv[2])(json.loads(sys.argv[3]), None)
status, _ = (reply["statusCode"], None) if isinstance(reply, dict) else (reply.status, list(reply.chunks))
assert status == 200, reply
print(time.process_time() - started)
"""


def first_request(python: list[str], paths: list[Path], module: str, handler: str, event: str) -> float:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [*paths, HERE]))}
    command = [*python, "-c", FIRST_REQUEST, module, handler, event]
    return float(subprocess.run(command, env=environment, check=True, capture_output=True).stdout.splitlines()[-1])


def measure(python: list[str], build: Path | None, rounds: int) -> None:
    for function, name, path, body in CASES:
        paths = [build / f"{function.title()}Function", build / "CommonLayer/python"] if build else []
        context = {"requestId": "cold", "authorizer": {"claims": {"sub": "user"}}}
        request = {"httpMethod": "POST", "path": path, "headers": {"content-type": "application/json"}}
        event = json.dumps(request | {"body": json.dumps(body), "requestContext": context})
        pairs = [
            (
                first_request(python, paths, f"mundap_lambda.{function}", "handler", event),
                first_request(python, paths, "bare", function, event),
            )
            for _ in range(rounds)
        ]
        ours, bare = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
        ratio = statistics.median(a / b for a, b in pairs)
        print(f"cold {function}, {name} / bare: {ratio:.2f}   ({ours:.0f} / {bare:.0f} ms)")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure cold starts.")
    parser.add_argument("--build", type=Path, default=BUILT, help="if it is absent, the installed packages are used")
    parser.add_argument("--python", default="python3.13", help="what runs a build")
    parser.add_argument("--rounds", type=int, default=21)
    args = parser.parse_args()
    build = args.build if args.build.exists() else None
    for name in [name for name in os.environ if name.startswith(("AWS_", "MUNDAP_", "ANTHROPIC_"))]:
        del os.environ[name]
    with moto_server() as url:
        os.environ.update(SETTINGS, AWS_ENDPOINT_URL=url, AWS_EC2_METADATA_DISABLED="true")
        open_aws(Clock())
        print("From", build or "the installed packages")
        measure([args.python, "-S"] if build else [sys.executable], build, args.rounds)


if __name__ == "__main__":
    main()
