"""Who someone is to the deceased. People are named from the speaker, except by words for a kind of heir."""

import re
from itertools import zip_longest

from mundap.korean.kinship import between, shape
from mundap.korean.numerals import native_at, whole_number
from mundap.korean.tokens import COUNT, PERSON, Token
from mundap.tax.inheritance_chat.reading.scene import Scene, has

DECEASED, SPOUSE, CHILD, PARENT, GRANDCHILD = "", "S", "C", "P", "CC"
_OTHER_PARENT = {"F": "M", "M": "F"}


def path_to_the_deceased(scene: Scene) -> str:
    """Where nobody is named as dead, a parent among the heirs is the widow or widower."""
    if scene.case.deceased:
        return scene.case.deceased.path
    paths = [token.person.paths[0] for _, token in scene.find(PERSON) if token.person and token.person.paths]
    if "S" in paths and not {*paths} & {*_OTHER_PARENT}:
        return ""
    return next((_OTHER_PARENT[path] for path in paths if path in _OTHER_PARENT), "P" if "B" in paths else "")


def kin(scene: Scene, token: Token) -> str | None:
    """The path from the deceased, without the sex of parents. None where the words leave it open."""
    person, origin = token.person, path_to_the_deceased(scene)
    if person is None or not person.paths:
        return None
    path = person.paths[-1 if origin.startswith(SPOUSE) else 0]
    is_a_missing_spouse = token.negated and path == SPOUSE and not origin.startswith(SPOUSE)  # 남편도 자식도 없으세요
    if not person.owned and (
        person.word == "배우자" or is_a_missing_spouse or (path in (CHILD, GRANDCHILD, "CS") and origin != CHILD)
    ):
        return path
    if person.is_speaker and scene.case.deceased is None and not origin:
        return None
    if path == origin or (shape(path) == shape(origin) and path == shape(path) and path.endswith("P")):
        return DECEASED
    if (origin[-2:], path[-2:]) in (("PF", "FM"), ("FF", "PM"), ("MF", "PM"), ("MM", "PF"), ("PM", "FF"), ("FM", "PF")):
        return SPOUSE  # Once one is named with a side of the family, plain 할머니 is of the same side.
    found = between(origin, path)
    return None if found is None else shape(found)


def speaker_is(scene: Scene) -> str | None:
    origin = path_to_the_deceased(scene)
    return shape(between(origin, "") or "") if origin else None


def number_in(token: Token) -> int | None:
    """Of 셋, 3명, 삼남매, 두 아들 or 2남 1녀."""
    if token.count:
        return int(token.count.number) if token.count.unit == "명" else None
    if token.kind not in ("headcount", "brood"):
        return None
    if native := native_at(token.text, 0):
        return native[0]
    return sum(whole_number(digit) or 0 for digit in re.findall(r"(?:^|(?<=남))[\d일이삼사오육칠팔]", token.text))


def headcount_after(tokens: list[Token]) -> Token | None:
    """자녀는 저 포함 모두 셋"""
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.kind != "brood" and number_in(token) is not None:
            return token
        is_included = token.person and following and following.kind == "including"
        is_counted_in = token.person and token.person.is_speaker and token.tail == "까지"
        is_an_age = token.count or (token.kind == "comma" and has(tokens[:2], COUNT))
        if not (is_included or is_counted_in or is_an_age or token.kind in ("filler", "all", "including", "together")):
            break
    return None
