"""The verdict and the confidence, computed from the pre-screen's facts so that the same facts give the same answer."""

from collections.abc import Set
from enum import Enum, auto
from typing import get_args

from mundap.ideas.screening import Availability, Complexity, PlatformStatus, Screening
from mundap_shared.analysis_events import Signal, Verdict
from mundap_shared.frozen import Frozen

A, B, C, D = GRADES = tuple(Verdict)
AVAILABILITIES: tuple[Availability, ...] = get_args(Availability)

MATRIX: dict[Complexity, tuple[Verdict, ...]] = {
    # free, paid, buildable, unavailable
    "LOW": (A, B, B, D),
    "MEDIUM": (A, B, C, D),
    "HIGH": (B, C, C, D),
    "VERY_HIGH": (C, C, D, D),
}
PLATFORM_CAPS: dict[PlatformStatus, Verdict] = {"REVIEW_REQUIRED": B, "ENTERPRISE_ONLY": D, "DEPRECATED": D}
GRAVE_RISK_CAP = B

# In percent. These say how much evidence stands behind a verdict; they are not measured probabilities.
_CONFIDENCE = {Signal.ESTABLISHED: 90, Signal.EMERGING: 75, Signal.NOVEL: 60, Signal.UNKNOWN: 30, None: 80}
_LEGAL_DOUBT = {"NONE": 0, "CAUTION": 5, "HIGH_RISK": 10}
_LEAST_CONFIDENCE = 10


class Obstacle(Enum):
    IMPOSSIBLE = auto()
    COMPLEXITY = auto()
    DATA = auto()
    PLATFORM = auto()
    LAW = auto()


class Judgement(Frozen):
    verdict: Verdict
    obstacles: tuple[Obstacle, ...]
    """What holds the verdict where it is."""
    steps_up: int
    """How far it would rise without them."""


def worst_data(screening: Screening) -> Availability:
    statuses = (dependency.status for dependency in screening.data_dependencies)
    return max(statuses, key=AVAILABILITIES.index, default="AVAILABLE_FREE")


def judge(screening: Screening) -> Judgement:
    if screening.impossible:
        return Judgement(D, (Obstacle.IMPOSSIBLE,), 0)
    verdict = _verdict(screening)
    # An obstacle decides if it alone brings the verdict this low. Complexity and data may also do so only together.
    obstacles = [one for one in Obstacle if _verdict(screening, without=set(Obstacle) - {one}) == verdict != A]
    if (
        not {Obstacle.COMPLEXITY, Obstacle.DATA} & set(obstacles)
        and _verdict(screening, set(obstacles)) == verdict != A
    ):
        obstacles = [Obstacle.COMPLEXITY, Obstacle.DATA, *obstacles]
    eased = _verdict(screening, without=set(obstacles))
    return Judgement(verdict, tuple(obstacles), GRADES.index(verdict) - GRADES.index(eased))


def _verdict(screening: Screening, without: Set[Obstacle] = frozenset()) -> Verdict:
    complexity = "LOW" if Obstacle.COMPLEXITY in without else screening.complexity
    data = "AVAILABLE_FREE" if Obstacle.DATA in without else worst_data(screening)
    caps = [MATRIX[complexity][AVAILABILITIES.index(data)]]
    if Obstacle.PLATFORM not in without:
        caps.append(PLATFORM_CAPS.get(screening.platform_risk.status, A))
    if Obstacle.LAW not in without and screening.grave_risks:
        caps.append(GRAVE_RISK_CAP)
    return max(caps, key=GRADES.index)


def confidence(screening: Screening, signal: Signal | None, *, searches_failed: bool) -> int:
    """In percent. The signal is None for an impossible idea, where no other risk adds any doubt."""
    if signal is None:
        return _CONFIDENCE[signal]
    doubts = (
        15 * (screening.classification == "AMBIGUOUS"),
        5 * (worst_data(screening) != "AVAILABLE_FREE"),
        5 * (screening.platform_risk.status in PLATFORM_CAPS),
        min(20, sum(_LEGAL_DOUBT[risk.severity] for risk in screening.legal_risks)),
        5 * (searches_failed and signal is not Signal.UNKNOWN),
    )
    return max(_LEAST_CONFIDENCE, _CONFIDENCE[signal] - sum(doubts))
