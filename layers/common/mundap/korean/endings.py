"""What follows a word: a noun's particles and a predicate's endings."""

import re

from mundap.korean.lexicon import by_word
from mundap.korean.text import Text, final_consonant, is_hangul
from mundap.korean.tokens import Ending, Particle
from mundap_shared.frozen import Frozen

_PARTICLES = {
    Particle.FROM: "한테서 한테로부터 에게서 에게로부터 으로부터 로부터 께로부터 에서",
    Particle.SUBJECT: "께서 이 가",
    Particle.TO: "한테다 한테 에게 께 더러",
    Particle.BOUND: "까지 부터 보다 밖에 이후 이전 중에서 중에 가운데",
    Particle.AND: "이랑 랑 하고 과 와",
    Particle.OR: "이나 나 인가 이었나 였나",
    Particle.BY: "으로 로",
    Particle.AT: "에다 에 엔",
    Particle.OF: "의",
    Particle.OBJECT: "을 를",
    Particle.TOPIC: "은 는 도 만",
}
_ROLES = by_word(_PARTICLES)
_LONGEST_TAIL = 8
_ALSO_WORDS = {"이", "나", "만", "네", "도", "차", "생", "가", "간", "댁", "와", "이전", "이후", "다", "고", "야"}
_AFTER_CONSONANT = {"이", "은", "을", "과"}
_AFTER_VOWEL = {"가", "를", "와", "나"}

_ANY_PARTICLE = "|".join(sorted(_ROLES, key=len, reverse=True))
_PARTICLE = re.compile(f"({_ANY_PARTICLE})")
_TRAILING_PARTICLE = re.compile(f"(?<=.)({_ANY_PARTICLE})[는도]?$")
_SECOND_PARTICLE = re.compile("[는은도만]")
_SUFFIX = re.compile(
    "끼리|님|분|놈|녀석|어른|어르신|댁|들|네(?![요여])|쯤|정도|가량|상당|어치|짜리|씩|[자날](?=[로에이은]|$)|날|째|차|간|생|때"
)
_COPULA = re.compile(
    "이?(?:[에예애][요여]|[요여유임용]|입니|인[데디지가거건걸게]|인(?=줄)|[었였]|고요?|구요|면서|[며야죠긴]|라[고서며면는네니던]|"
    "래|네[요여]|다|면|니까|거든|잖|던|지만|랍|란다|신데|세요|시[고라]|십니|셔|셨)|이라|일(?=[까거것듯걸때])"
)
_BEFORE_AN_AUXILIARY = tuple("어아여해려겨봐워줘쳐져켜혀꿔내써와태")
_BEFORE_A_LIGHT_VERB = (*"고려다로자까야긴", "기는", "기도")
_AUXILIARY = re.compile(
    "주[셨시신실심십셔세었려면고는기겠어]|줘|줬|준|줄|줌|줍|드[리려렸린릴림립]|놓|놨|두[었셨고]|뒀|버[리렸]"
)
_LIGHT_VERB = re.compile(
    "[하해했할함합][^가-힣]|[하해했할함합]$|한[다대데답]|하[고는며면려여였시셨신십심네지]|해[서요도주줘]|했|할[까게래거건]|합[니디]|싶|있|계[시세셨신십]|카[는네]"
)
# The end of a listed verb is judged by the first of these. An unlisted word must show the second.
_CLOSING = re.compile(
    "(?:[요다죠까데디서고며면게지네니냐나음슴됨임함봄옴감남냄짐림심움듯야돼해래대소오유도만든어아줘봐]|거든|구)$"
)
_SURELY_CLOSING = re.compile(
    "(?:요|니다|니까|는데|은데|인데|한데|[아어여해돼워와가라]서|지만|으?면|죠|[다고음됨임함며]|나여|[어아돼해봐줘]|는지|[을ㄹ]까|[하되있없]나)$"
)
_SURELY_MODIFYING = re.compile("(?:[하되시가오우이리]는|[던된한린신진낸산난온든탄본쓴둔운준간])$")
_PURPOSE = re.compile("(?:[라다]고|[라다]며|[라다]면서|[라다]구)$")


class Tail(Frozen):
    end: int
    particle: Particle = Particle.NONE
    is_copula: bool = False


def noun_tail(text: Text, start: int) -> Tail:
    """Suffixes, then a particle or the start of a copula."""
    if not is_hangul(text.chars[start : start + 1]):
        return Tail(start)
    end = start
    while suffix := _attached(_SUFFIX, text, end):
        end = suffix.end()
    particle, copula = _attached(_PARTICLE, text, end), _attached(_COPULA, text, end)
    if particle and not _agrees(text.chars[end - 1], particle[1]):
        particle = None
    if copula and not (particle and particle.end() >= copula.end()):
        return Tail(copula.end(), is_copula=True)
    if not particle:
        # 할머니인 저: the two words name one person.
        in_apposition = text.chars.startswith("인", end) and text.is_boundary(end + 1) and not text.is_boundary(end)
        return Tail(end + in_apposition)
    end = particle.end()
    if text.chars.startswith(("대해", "대한"), end) and particle[1] == "에":
        return Tail(end + 2, Particle.TOPIC)
    if not text.is_boundary(end) and (second := _SECOND_PARTICLE.match(text.chars, end)):
        end = second.end()
    polite = not text.is_boundary(end) and text.chars[end] in "요유"
    return Tail(end + polite, _ROLES[particle[1]], is_copula=polite)


def _attached(pattern: re.Pattern[str], text: Text, start: int) -> re.Match[str] | None:
    """A match within one typed word. After a space it must be all of its word, or it is another word."""
    word_end = text.word_end(start + 1, within=_LONGEST_TAIL)
    match = pattern.match(text.chars, start, word_end)
    if not match or start not in text.word_starts or (pattern is _SUFFIX and len(match[0]) > 1):
        return match
    rest = text.chars[match.end() : word_end]
    stands_alone = not rest or rest == "요" or _PARTICLE.fullmatch(rest) or (pattern is _COPULA and len(match[0]) > 1)
    return match if stands_alone and match[0] not in _ALSO_WORDS else None


def _agrees(last: str, particle: str) -> bool:
    """엄마이천만원 holds a two, since after a vowel the subject particle would be 가."""
    if not is_hangul(last):
        return True
    return particle not in (_AFTER_VOWEL if final_consonant(last) else _AFTER_CONSONANT)


def auxiliary_at(chars: str, start: int, so_far: str) -> int | None:
    """The end of a helping verb that continues a predicate: 보내 주셨어요, 주려고 합니다."""
    if so_far.endswith(_BEFORE_AN_AUXILIARY) and (match := _AUXILIARY.match(chars, start)):
        return match.end()
    if so_far.endswith(_BEFORE_A_LIGHT_VERB) and _LIGHT_VERB.match(chars[start : start + 2]):
        return start + 1
    return None


def verb_ending(written: str, *, is_verb: bool = True) -> Ending:
    if _PURPOSE.search(written):
        return Ending.PURPOSE
    modifies = is_verb and final_consonant(written[-1]) in ("ㄴ", "ㄹ") and not _CLOSING.search(written)
    return Ending.MODIFIES if modifies else Ending.CLOSES


def guess_word(word: str, *, before_a_bound_noun: bool) -> tuple[int, Particle, Ending | None]:
    """The length of an unlisted word's stem, and its particle or, if it looks like a predicate, its ending."""
    particle = _TRAILING_PARTICLE.search(word)
    has_tense = any(final_consonant(syllable) in ("ㅆ", "ㅄ", "ㄶ") for syllable in word)
    if (before_a_bound_noun and final_consonant(word[-1]) in ("ㄴ", "ㄹ")) or _SURELY_MODIFYING.search(word):
        return len(word), Particle.NONE, Ending.MODIFIES
    if has_tense or (len(word) > 1 and _SURELY_CLOSING.search(word)):
        return len(word), Particle.NONE, verb_ending(word)
    return (particle.start(), _ROLES[particle[1]], None) if particle else (len(word), Particle.NONE, None)
