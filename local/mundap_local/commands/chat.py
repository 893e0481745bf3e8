"""`mundap chat`: a conversation in the terminal, through the chat handler."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from mundap.store.addresses import new_id
from mundap_lambda.logs import logger
from mundap_local.commands.options import Commands, next_command, open_services, store_options
from mundap_local.functions import Functions
from mundap_local.gateway import DEFAULT_USER

PROMPT = "> "
WELCOME = "증여세, 상속세, 노무비를 물어보세요. 예: 부모님께 1억 받았어요, 유로폼 500헤베 노무비 (끝내려면 Ctrl-D)"


def register(commands: Commands) -> None:
    chat = commands.add_parser("chat", parents=[store_options()], help="talk in the terminal")
    chat.add_argument("messages", nargs="*", metavar="MESSAGE", help="sent in turn; without any, type them")
    chat.add_argument("--topic", metavar="ID", help="continue this topic, or start it under this id")
    chat.set_defaults(run=_chat)


def _chat(args: argparse.Namespace) -> int:
    logger().setLevel("ERROR")
    with open_services(args) as services:
        return 0 if _converse(Functions(services), args) else 1


def _converse(functions: Functions, args: argparse.Namespace) -> bool:
    """Send the given messages, or those typed, and tell whether every one was answered."""
    topic_id = args.topic or new_id("topic")
    answered = True
    for text in _echoed(args.messages) if args.messages else _typed():
        reply = _call(functions, "POST", "/api/chat", {"id": topic_id, "question": text})
        if not reply["success"]:
            print(f"오류: {reply['error']['message']}", file=sys.stderr)
            answered = False
            continue
        answer, artifact = reply["data"]["assistant_message"], reply["data"]["artifact"]
        print(f"\n{answer['content']}\n")
        if artifact:
            version = str(artifact["version"])
            print(_call(functions, "GET", f"/api/topics/{topic_id}/artifacts/{version}")["data"]["content"])
            print("내려받기:", next_command(args, "export", topic_id, "--version", version), end="\n\n")
        if options := answer["metadata"]["options"]:
            print("  ".join(f"[{option['label']}]" for option in options), end="\n\n")
    return answered


def _call(functions: Functions, method: str, path: str, body: object = None) -> Any:
    reply = functions.request(DEFAULT_USER, method, path, json.dumps(body).encode() if body else b"")
    return json.loads(b"".join(reply.chunks))


def _echoed(messages: Sequence[str]) -> Iterator[str]:
    for text in messages:
        print(PROMPT + text)
        yield text


def _typed() -> Iterator[str]:
    print(WELCOME, end="\n\n")
    while True:
        try:
            text = input(PROMPT)
        except EOFError:
            print()
            return
        if text.strip():
            yield text
