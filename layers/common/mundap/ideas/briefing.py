# ruff: noqa: E501
"""What the model is given to write the report from."""

import json
from collections.abc import Iterable, Mapping
from datetime import date

from mundap.ideas.evidence import Evidence
from mundap.ideas.licences import described
from mundap.ideas.outside_text import excerpt
from mundap.ideas.ranking import Project
from mundap.ideas.screening import Screening
from mundap.markdown.links import writable
from mundap.prompts import instructions, tagged
from mundap_shared.analysis_events import Signal
from mundap_shared.model import Prompt, Speech, Tier

MAX_TOKENS = 12_000
EXCERPT_CHARS = 500

_FACTS = {"classification", "reason", "complexity", "data_dependencies", "platform_risk", "legal_risks"}
_MEANINGS = {
    Signal.ESTABLISHED: "관리되는 유사 프로젝트가 여럿 있습니다. 새로 만들기 전에 그대로 쓰거나 고쳐 쓸 수 있는지 따져 볼 만합니다.",
    Signal.EMERGING: "유사 프로젝트가 적거나 초기 단계입니다. 별 수보다 최근 활동이 중요합니다.",
    Signal.NOVEL: "GitHub 검색은 모두 성공했고 유사 프로젝트는 없었습니다. 기회일 수도, 난이도가 높다는 뜻일 수도 있습니다.",
    Signal.UNKNOWN: "검색 서비스 장애로 데이터가 없습니다. ‘없다’가 아니라 ‘찾지 못했다’이며, 다시 분석해 보아야 합니다.",
}


def search_context(evidence: Evidence | None) -> str:
    """The evidence as data. Its only addresses are those that the searches returned, not those that pages mention."""
    if evidence is None:
        return tagged(signal="실현할 수 없는 아이디어여서 검색하지 않았습니다.")
    signal = evidence.ecosystem.signal
    pages = (
        {
            "category": category.value,
            "title": evidence.titles[page.url],
            "url": writable(page.url),
            "excerpt": excerpt(page.excerpt, EXCERPT_CHARS),
        }
        for category, page in evidence.market.pages
    )
    return tagged(
        signal=f"{signal}: {_MEANINGS[signal]}",
        failed_searches="\n".join(evidence.troubles),
        github_results=_json_lines(map(_project, evidence.projects)),
        web_results=_json_lines(pages),
    )


def report_prompt(idea: str, screening: Screening, opening: str, context: str, today: date) -> Prompt:
    facts = tagged(today=str(today), idea=idea, screening=screening.model_dump_json(include=_FACTS))
    request = f"{facts}\n\n{context}\n\n{tagged(already_written=opening.strip())}"
    sections = instructions("idea_impossible" if screening.impossible else "idea_report")
    tier = Tier.DEEP if screening.complexity == "VERY_HIGH" and not screening.impossible else Tier.STANDARD
    system = f"{instructions('idea_writer')}\n\n{sections}"
    return Prompt(tier, (system,), (Speech("user", request),), MAX_TOKENS, "low")


def _project(project: Project) -> dict[str, object]:
    repo = project.repo
    return {
        "name": repo.name,
        "url": writable(repo.url),
        "description": excerpt(repo.description),
        "stars": repo.stars,
        "last_push": str(repo.pushed),
        "commits_in_90_days": project.commits,
        "language": excerpt(repo.language),
        "licence": excerpt(described(repo.licence)),
        "readme": excerpt(project.readme, EXCERPT_CHARS),
    }


def _json_lines(entries: Iterable[Mapping[str, object]]) -> str:
    known = ({name: value for name, value in entry.items() if value not in (None, "")} for entry in entries)
    return "\n".join(json.dumps(entry, ensure_ascii=False).replace("<", "＜") for entry in known)
