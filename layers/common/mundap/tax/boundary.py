"""Whether a message is about an estate or a gift. Both skills ask here, so that only one of them takes it.

It is decided from a few words and without parsing, since every chat turn pays for it.
"""

import re

from mundap.korean.text import Text

_DEATH = re.compile(
    "돌아가[시셨신셔심실]|사망|별세|작고[하했]|타계|소천|영면|운명하|임종|세상을?[떠떴뜨등]|하늘나라|눈을?감[으았]|여의[었고]"
    "|죽(?:[고었은을]|으면|는다)|떠나셨|상을(?:당|치[르렀])|[부모]친상|고인[이은의]|(?:[일월달]에?|먼저)(?:갔|가셨)|먼저갈|떠났|잘못되시면"
    "|죽거든|숨을?거[두뒀둔]|숨[지졌]|하늘[로에]|순직|급사|선종하|유명을달리|돌아가셧|(?:두고|남기고)[가갈갔]|(?<![이회검조공])사후(?!관리)|유고시|망인"
    "|(?:엄마|아빠|어머니|아버지|님|남편|아내|집사람)[를을](?:먼저|하늘로)?(?:보내드|떠나보|보냈|잃)|사별|49재|사십구재|발인|상치[르렀]|보내고나|(?:분다|훌쩍)가시면|[제내]가없[으어]|시한부|위독|말기암"
)
_ESTATE = re.compile(
    "상속|유산|유언|유증|유류분|장례|협의분할|일괄공제|동거주택|남은재산|남기(?:셨|신|시고|고[가갔떠돌])|사망보험금"
    "|(?:나중|훗날|언젠가)[^.?!]{0,20}물려받"
)
_INHERITANCE_TAX = re.compile("상속세|유류분|순금융재산|상속(?:공제|재산|인[은이])")
_SET_ASIDE = re.compile(
    "상속세?[은는이가]?(?:아니|말고|얘기|이야기)|상속세?[^.?!]{0,14}(?:다냈|끝났|끝냈|마쳤|냈[고어습는])"
)
_GIVING = re.compile(
    "증여|주[셨신시실]|[줬준줄]|주[려는]|주고싶|넘[기겨겼]|(?:한테|에게|께(?!서))[^.?!]{0,12}(?<!상속)(?<!물려)받[았은]|드[리렸릴]|보내|보냈|이체|송금"
)
_LEAVING = re.compile(
    "(?:물려|남겨|알려|계산해|가르쳐|봐|해)(?:주[셨신시실려]?|[줬준줄])|(?<=[님마빠니지편내][를을])(?:먼저)?(?:보내드[리렸]|보내|보냈)|보내고나|줄[이일여어]|[기수]준|준비|(?:부탁|문의|질문)드"
)
_ON_DYING = re.compile(
    "돌아가시(?:고|면서)(?:(?!께서|[니지마빠님모]가|[님촌형]이|[가어]주)[^.?!]){0,20}?[을를]?주[셨신]"
)
"""할머니가 돌아가시면서 땅을 주셨어요: with no other giver named, it was left."""
_NO_GIFT = re.compile(
    "사전증여|증여[가는도]?(?:아니|말고|없|안[하했])|증여(?:한|하신|받은)(?:적|건|게|거)[은이는도]?없"
)
_HOLDINGS = re.compile("유산|남은재산|재산[은이\\d]|남기[셨신]|남[긴은][건게]|상속")
_LIFETIME = re.compile("생전|(?:돌아가시기|사망|죽기)(?:\\d+(?:년|개월|달))?전")
_PAID = re.compile("증여세[^.?!]{0,12}(?:냈|납부했)")
_INVENTORY = re.compile("재산|아파트|예금|남매|형제|자녀")
_PROPERTY = re.compile(
    "[\\d일이삼사오육칠팔구십][억천]|\\d만|재산|아파트|부동산|건물|상가|토지|예금|통장|보험금|주식|빚|[집땅][이을은도]"
)
_ASSET = "(?:아파트|집|주택|빌라|건물|상가|땅|예금|적금|주식)[은는이가]?\\d[\\d.,억천백만원]*"
_OWNED = re.compile(f"{_ASSET}(?:이고|이에요|예요|입니다|이요|있|[.,]|$)")
_ALL_OF_IT = f"{_ASSET}[^.?!]{{0,4}}{_ASSET}|(?<!증여)재산[은이]?(?:총|모두|전부|약)?[\\d일이삼사오육칠팔구십]"
_FORTUNE = re.compile(
    f"{_ALL_OF_IT}|(?:가진|남은)[건게]"
    "|(?:아버지|어머니|아빠|엄마|아부지|[부모]친|님|남편|아내)의?(?:재산|명의|소유|앞으로|아파트|집|건물|상가|땅|예금)"
)
_FAMILY = re.compile(
    "(?:자녀|자식|아들|딸|동생|형제|애들?|아이|(?:[와과랑]|하고)저)[은는이가만]?(?:저까지|저포함|우리|저희)?(?:[둘셋넷]|\\d(?![\\d억천백만세살.,]\\S)|하나|[한두세네]명|다섯)"
    "|(?:엄마|어머니|아빠|아버지)(?:랑|와|하고)저|남매|[두세네삼사](?:자매|형제)|외동|\\d남\\d녀"
)
_NONE_LEFT = "(?:상속|유산|재산)(?![세인])[^.?!]{0,5}(?:없[어고습었]|아니[고에]|말고)"


def is_about_an_estate(message: Text) -> bool:
    chars = message.chars
    died = tells_of_a_death(message)
    if not (died or any(cue.search(chars) for cue in (_ESTATE, _INHERITANCE_TAX, _FAMILY, _LIFETIME))):
        return False
    gives, asks_about_gift_tax = _gives(chars), "증여세" in chars and "증여세" in _PAID.sub("", chars)
    if gives and (_SET_ASIDE.search(chars) or (asks_about_gift_tax and not died)):
        return False
    if _INHERITANCE_TAX.search(chars):
        return True
    if "증여세" in chars or gives:
        # Beside a grandparent, a death may only be what lifts the surtax.
        is_left = _OWNED.search(chars) and not re.search("할[머아매배]|조[부모]|손[주자녀]", chars)
        is_an_earlier_gift = _LIFETIME.search(chars) or _HOLDINGS.search(chars) or is_left
        has_ended = died or (_LIFETIME.search(chars) and _HOLDINGS.search(chars))
        is_what_is_left = _takes_stock(chars) and re.search("남은(?:재산|[건게])", chars)
        return bool((has_ended and is_an_earlier_gift) or is_what_is_left) and not asks_about_gift_tax
    return bool(_ESTATE.search(chars) or _takes_stock(chars) or (died and _PROPERTY.search(chars)))


def names_an_estate(message: Text) -> bool:
    """Whether a message about an estate is surer than a death beside a sum, which another skill may make more of."""
    has_an_inventory = tells_of_a_death(message) and _INVENTORY.search(message.chars)
    return bool(_ESTATE.search(message.chars) or has_an_inventory)


def is_surely_an_estate(message: Text) -> bool:
    """Whether a message about an estate says enough to leave a gift form that is waiting for an answer."""
    chars = re.sub(_NONE_LEFT, "", message.chars)
    takes_stock = re.search(_ALL_OF_IT, chars) or (values_an_asset(message) and _FAMILY.search(chars))
    return bool(_ESTATE.search(chars) or _INHERITANCE_TAX.search(chars) or (tells_of_a_death(message) and takes_stock))


def values_an_asset(message: Text) -> bool:
    """아파트 12억, but not 그 아파트는 12억, which has been spoken of before."""
    return re.search(f"(?<!그)(?<!받은){_ASSET}", message.chars) is not None


def tells_of_a_death(message: Text) -> bool:
    """Alone it settles nothing: the death of a parent also lifts the surtax on a grandparent's gift."""
    return _DEATH.search(message.chars) is not None


def _takes_stock(chars: str) -> bool:
    """Someone's fortune beside a count of their family is an estate, although nobody has died."""
    return bool(_FORTUNE.search(chars) and _FAMILY.search(chars))


def _gives(chars: str) -> bool:
    return _GIVING.search(_LEAVING.sub("", _NO_GIFT.sub("", _ON_DYING.sub("", chars)))) is not None
