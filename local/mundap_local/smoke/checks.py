"""The checks, in order. Each returns what it saw, or raises FailedError or SkippedError."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

import httpx

from mundap.documents.formats import Format
from mundap_local.smoke.deployment import (
    Deployment,
    FailedError,
    SkippedError,
    arrivals,
    data_of,
    expect,
    expect_status,
)

Check = Callable[[Deployment], str]

BUFFERED_ROUTE_SECONDS = 29
SAVE_SECONDS = 300
_SHORTEST_TELLING_SECONDS = 0.3
_GIFT = "2025년 10월 15일에 부모님께 1억 받았어요"
_LONG_REPORT = "국내 중소기업의 클라우드 도입 전략 보고서를 여덟 개 절, 5,000자 안팎으로 써줘"
_SHORT_REPORT = "회의를 줄이는 방법에 관한 500자짜리 보고서를 써줘"
_ZIP = b"PK"
_FILES_BEGIN_WITH = {Format.MD: b"#", Format.PDF: b"%PDF", Format.DOCX: _ZIP, Format.HWPX: _ZIP, Format.XLSX: _ZIP}


class Outcome(NamedTuple):
    verdict: Literal["PASS", "FAIL", "SKIP"]
    name: str
    detail: str


def health(site: Deployment) -> str:
    first, second = (site.http.get("/api/health") for _ in range(2))
    expect(data_of(first)["status"] == "ok", "status가 ok가 아닙니다.")
    return f"첫 요청 {first.elapsed.total_seconds():.2f}초, 다음 요청 {second.elapsed.total_seconds():.2f}초"


def token_accepted(site: Deployment) -> str:
    reply = site.request("GET", "/api/topics?limit=1")
    expect_status(reply, 200)
    request_id = reply.json()["meta"]["request_id"]
    expect(reply.headers.get("x-request-id") == request_id, "X-Request-Id가 본문의 request_id와 다릅니다.")
    return f"요청 ID {request_id}"


def token_required(site: Deployment) -> str:
    reply = site.http.get("/api/topics?limit=1")
    if site.is_local and reply.is_success:
        raise SkippedError("로컬 서버에는 로그인이 없습니다.")
    return _refusal(reply, 401)


def unknown_route(site: Deployment) -> str:
    return _refusal(site.http.get("/api/nothing"), 404, 403)


def stream_ends(site: Deployment) -> str:
    with site.chat_stream(site.new_topic_id(), _GIFT) as reply:
        events = list(arrivals(reply))
    expect("content-length" not in reply.headers, "Content-Length가 있습니다. 응답을 모았다가 한 번에 보냅니다.")
    return f"이벤트 {len(events)}개와 [DONE]"


def refusal_before_a_stream(site: Deployment) -> str:
    """From each streaming function, so that all three are started without a token being spent."""
    blanks = {"/api/chat": "question", "/api/topics/smoke/ask": "content", "/api/analyze": "idea"}
    return ", ".join({_refusal(site.request("POST", path, {field: ""}), 422) for path, field in blanks.items()})


def whole_reply_from_the_streaming_runtime(site: Deployment) -> str:
    expect_status(site.request("GET", "/api/chat/smoke/stream"), 204)
    return "204"


def chunks_arrive_one_by_one(site: Deployment) -> str:
    with _asking(site, _LONG_REPORT) as (_, reply):
        events = list(arrivals(reply))
    # The first event is sent before the model is called, and the last says how long the model took.
    written_in = events[-1].event["data"]["usage"]["latency_ms"] / 1000
    spread = events[-1].at - events[0].at
    if written_in < _SHORTEST_TELLING_SECONDS:
        raise SkippedError("답이 너무 빨리 끝나 가릴 수 없습니다.")
    expect(spread > written_in / 2, f"{written_in:.1f}초 동안 쓴 답이 {spread:.1f}초 사이에 몰려서 왔습니다.")
    site.streamed_seconds = spread
    return f"이벤트 {len(events)}개가 {spread:.1f}초에 걸쳐 도착"


def stream_outlasts_a_buffered_route(site: Deployment) -> str:
    if site.streamed_seconds <= BUFFERED_ROUTE_SECONDS:
        raise SkippedError("그만큼 길게 이어진 답이 없었습니다.")
    return f"{site.streamed_seconds:.0f}초"


def saved_after_a_disconnect(site: Deployment) -> str:
    with _asking(site, _SHORT_REPORT) as (topic, reply):
        next(arrivals(reply))
    give_up = time.monotonic() + SAVE_SECONDS
    while (state := data_of(site.request("GET", f"/api/topics/{topic}")))["busy"] and time.monotonic() < give_up:
        time.sleep(0.5)
    expect(state["message_count"] == 2, "답이 저장되지 않았습니다.")
    return "질문과 답이 모두 있음"


def cors(site: Deployment) -> str:
    origin = site.origin or _configured_origin(site)
    sent = {"Origin": origin}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type"}
    preflight = site.http.options("/api/chat", headers=sent | asking)
    expect_status(preflight, 200, 204)
    allowed = preflight.headers.get("access-control-allow-headers", "").lower()
    expect("authorization" in allowed and "content-type" in allowed, "사전 요청이 필요한 헤더를 허용하지 않습니다.")
    with site.chat_stream(site.new_topic_id(), _GIFT, **sent) as stream:
        list(arrivals(stream))
    replies = {
        "사전 요청": preflight,
        "일반": site.request("GET", "/api/topics?limit=1", **sent),
        "스트림": stream,
        "토큰 없는 요청": site.http.get("/api/topics?limit=1", headers=sent),
        "없는 경로": site.http.get("/api/nothing", headers=sent),
    }
    closed = [name for name, reply in replies.items() if _allowed_origin(reply) not in (origin, "*")]
    expect(not closed, f"{origin}의 페이지가 읽을 수 없는 응답: {', '.join(closed)}")
    return origin


def rates(site: Deployment) -> str:
    item = {"section_id": "6-3-3", "spec": "보통", "quantity": 1}
    priced = data_of(site.request("POST", "/api/calculate/labor-cost", {"items": [item]}))
    return f"{priced['wages_effective_from']} 적용 노임"


def documents(site: Deployment) -> str:
    topic = site.new_topic_id()
    version = site.say(topic, "유로폼 보통 500헤베 산출서 만들어줘")["artifact"]["version"]
    for file_format, beginning in _FILES_BEGIN_WITH.items():
        reply = site.request("GET", f"/api/topics/{topic}/artifacts/{version}/download?format={file_format}")
        expect_status(reply, 200)
        expect(reply.content.startswith(beginning), f"{file_format} 파일이 손상되어 왔습니다.")
    return ", ".join(_FILES_BEGIN_WITH)


def cold_starts(_: Deployment) -> str:
    raise SkippedError("클라이언트에서는 가릴 수 없습니다. 함수 로그의 Init Duration을 보세요.")


def cleaning_up(site: Deployment) -> str:
    left = []
    for topic in site.topics:
        try:
            gone = site.request("DELETE", f"/api/topics/{topic}").status_code in (200, 404)
        except httpx.HTTPError:
            gone = False
        left += [] if gone else [topic]
    expect(not left, f"지우지 못한 대화: {', '.join(left)}")
    return f"대화 {len(site.topics)}개"


def _refusal(reply: httpx.Response, *statuses: int) -> str:
    expect_status(reply, *statuses)
    error = reply.json()["error"]
    expect(any("가" <= letter <= "힣" for letter in error["message"]), "오류 메시지의 한글이 깨졌습니다.")
    return f"{reply.status_code} {error['code']}"


@contextmanager
def _asking(site: Deployment, content: str) -> Iterator[tuple[str, httpx.Response]]:
    """Only the model answers slowly enough to show what happens in mid-stream."""
    if not site.uses_model:
        raise SkippedError("--no-model")
    topic = data_of(site.request("POST", "/api/topics", {"title": "배포 점검"}), 201)["id"]
    site.topics.append(topic)
    with site.stream(f"/api/topics/{topic}/ask", {"content": content}) as reply:
        if reply.is_error and b"MODEL.NOT_CONFIGURED" in reply.read():
            raise SkippedError("서버에 Claude API 키가 없습니다.")
        yield topic, reply


def _configured_origin(site: Deployment) -> str:
    origin = _allowed_origin(site.http.get("/api/health"))
    if origin is None:
        expect(site.is_local and _allowed_origin(site.http.options("/api/chat")), "CORS 헤더가 없습니다.")
        raise SkippedError("--allow-origin 없이 실행한 로컬 서버는 자기 페이지만 받습니다.")
    return "https://example.com" if origin == "*" else origin


def _allowed_origin(reply: httpx.Response) -> str | None:
    origin: str | None = reply.headers.get("access-control-allow-origin")
    return origin


PRECONDITIONS: dict[str, Check] = {"상태 확인(health)": health, "토큰과 요청 ID": token_accepted}
CHECKS: dict[str, Check] = {
    "토큰 없는 요청 거절": token_required,
    "없는 경로의 오류 형식": unknown_route,
    "스트리밍 런타임(wrapper)": stream_ends,
    "스트림 전의 4xx": refusal_before_a_stream,
    "스트리밍 함수의 일반 응답": whole_reply_from_the_streaming_runtime,
    "조각별 도착(streaming)": chunks_arrive_one_by_one,
    f"{BUFFERED_ROUTE_SECONDS}초를 넘는 스트림": stream_outlasts_a_buffered_route,
    "연결이 끊긴 뒤 저장(disconnect)": saved_after_a_disconnect,
    "CORS": cors,
    "노임표 읽기": rates,
    "문서 저장과 내려받기": documents,
    "콜드 스타트": cold_starts,
}


def outcomes(site: Deployment) -> Iterator[Outcome]:
    for name, check in PRECONDITIONS.items():
        yield (outcome := _outcome(name, check, site))
        if outcome.verdict == "FAIL":
            return
    try:
        yield from (_outcome(name, check, site) for name, check in CHECKS.items())
    finally:
        cleaned = _outcome("만든 대화 삭제", cleaning_up, site)
    yield cleaned


def _outcome(name: str, check: Check, site: Deployment) -> Outcome:
    try:
        return Outcome("PASS", name, check(site))
    except SkippedError as reason:
        return Outcome("SKIP", name, str(reason))
    except FailedError as reason:
        return Outcome("FAIL", name, str(reason))
    except httpx.HTTPError as error:
        return Outcome("FAIL", name, f"요청이 실패했습니다({type(error).__name__}: {error}).")
    except (ValueError, LookupError, TypeError, StopIteration) as error:
        return Outcome("FAIL", name, f"문답의 응답 형식이 아닙니다({type(error).__name__}: {error}).")
