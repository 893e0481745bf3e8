"""What a message asks about, apart from the figures of a gift."""

import re
from functools import cache

from mundap.korean.tokens import PERSON, Particle
from mundap.tax.gift_chat.reading.scene import Scene

_ABOUT = (
    *("about_penalties", "about_instalments", "about_deadline", "about_credit", "about_aggregation", "about_surtax"),
    *("about_rates", "about_allowance", "about_valuation", "about_taxpayer", "about_filing"),
)
_PHRASES = {
    "zero_tax": r"(0원|영원|세금.{0,2}(없|안나)|안넘|이하|한도[내안]|낼게없).{0,12}신고"
    r"|신고.{0,2}(안해도|해야[하되돼할]|꼭|필요|의무)",
    "penalties": r"신고.{0,2}(안하면|못하면|안했|못했|깜빡|늦)|(기한|기간).{0,2}(지나|지났|넘기|넘겼|넘으|놓)",
    "filed": r"(이미|벌써)신고|(?<!혼인|출생|전입)신고([는도]|(랑|와|하고|도)?납부(까지|[는도])?)?(이미|벌써|모두|다)*"
    r"(했|마쳤|끝냈|완료했)(어요|습니다|음)?\W*$",
    "deadline": r"언제.{0,4}(신고|납부|내야|내요|내나)|신고.{0,3}언제",
    "filing": r"어떻게신고|신고.{0,3}(어떻게|어디)|어디.{0,3}신고",
    "taxpayer": r"누가.{0,4}(내|냄|냅|납부|부담)|(준|주는|받은|받는)사람이(내|냄|냅)"
    r"|(세금|증여세).{0,8}(대신내|내[주줘준드])",
    "allowance": r"(?<!언제)까지.{0,8}(세금|증여세|괜찮|되|돼|된)|(?<!언제)까지(죠|예요|에요|인가|맞)",
    "minors": r"미성년.{0,4}(기준|몇|나이)",
    "residence": r"거주자.{0,4}(기준|판정|판단|뜻|요건)|183일",
    "rates": r"최고세율|몇(퍼|프로|%)",
    "valuation": r"(시가|공시|시세|평가).{0,10}(기준|어느|뭘로|어떻게)",
    "overview": r"증여세?(가|는|란|라는게|이란)?(뭐|뭔|무엇|무슨)|증여세.{0,2}(설명|에대해)",
}


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(phrase) for name, phrase in _PHRASES.items()}


def general_subjects(scene: Scene) -> list[str]:
    """The general questions in the message, most specific first."""
    by_phrase = [name for name, pattern in _patterns().items() if pattern.search(scene.text.chars)]
    by_word = [kind.removeprefix("about_") for kind in _ABOUT if scene.has(kind)] if scene.has(*_ABOUT) else []
    if scene.asks and scene.case.value is None and scene.asked is None and _is_elliptical(scene):
        by_word.append("allowance")
    if scene.has("skipping"):
        by_word.insert(0, "surtax")
    if any(clause.is_question for clause, _ in scene.find("marriage_deduction", "childbirth_deduction")):
        by_word.insert(0, "life_events")
    return list(dict.fromkeys(by_phrase + by_word))


def _is_elliptical(scene: Scene) -> bool:
    """미성년자는요? and 손자는? follow up a question about the allowance."""
    tokens = [token for clause in scene.clauses for token in clause.tokens if token.kind != "filler"]
    return (
        len(tokens) == 1 and tokens[0].kind in (PERSON, "under_age", "adult") and tokens[0].particle is Particle.TOPIC
    )


def is_about_another_tax(scene: Scene, *, has_a_gift: bool) -> bool:
    if not scene.has("other_tax") or is_about_gift_tax(scene):
        return False
    return not has_a_gift or any(clause.is_question for clause, _ in scene.find("other_tax"))


def is_about_gift_tax(scene: Scene) -> bool:
    return (
        scene.has("gift", "burdened", "give_freely", "receive_freely", "donor", "recipient")
        or "증여" in scene.text.chars
    )
