"""What the user has said about an estate. These are the form's stored values, so a field never changes meaning."""

from datetime import date
from enum import StrEnum
from typing import Any, Literal

from mundap.korean.when import Period, When
from mundap.korean.writing import rough_date, won_in_words
from mundap_shared.records import Json
from mundap_shared.wire.base import Model
from mundap_shared.wire.inheritance_tax import Recipient

Changes = dict[str, Any]
"""New values for fields of a Case. None clears one."""


class Role(StrEnum):
    """What a sum is. Each is also a kind in reading/words.toml."""

    TOTAL = "total"
    """The whole estate, of which any listed assets are parts."""
    HOME = "home"
    PROPERTY = "property"
    """Real estate other than a home."""
    FINANCIAL = "financial"
    OTHER_ASSET = "other_asset"
    LOAN = "loan"
    """Owed to a financial institution, so it also comes off the financial assets."""
    DEBT = "debt"
    """The lender was not named."""
    PRIVATE_DEBT = "private_debt"
    CHARGES = "charges"
    FUNERAL = "funeral"
    ENSHRINEMENT = "enshrinement"
    FEE = "fee"
    NET_FINANCIAL = "net_financial"
    SHARED_HOUSE = "shared_house"
    SPOUSE = "spouse_share"
    BEQUEST = "bequest"
    GRANDCHILD = "grandchild_share"
    DEPOSIT = "deposit"
    """A lease deposit: a tenant's asset or a landlord's debt. It is asked about."""
    UNKNOWN = "unplaced"


ASSETS = (Role.HOME, Role.PROPERTY, Role.FINANCIAL, Role.OTHER_ASSET)
ESTATE = (Role.TOTAL, *ASSETS)
DEBTS = (Role.LOAN, Role.DEBT, Role.PRIVATE_DEBT)
UNPLACED = (Role.DEPOSIT, Role.UNKNOWN)
ROLE_NAMES = {
    Role.TOTAL: "상속재산",
    Role.HOME: "집",
    Role.PROPERTY: "부동산",
    Role.OTHER_ASSET: "그 밖의 재산",
    Role.FINANCIAL: "금융재산",
    Role.LOAN: "대출",
    Role.DEBT: "채무",
    Role.PRIVATE_DEBT: "그 밖의 채무",
    Role.CHARGES: "공과금",
    Role.FUNERAL: "장례비",
    Role.ENSHRINEMENT: "봉안·자연장 비용",
    Role.FEE: "감정평가 수수료",
    Role.NET_FINANCIAL: "순금융재산",
    Role.SHARED_HOUSE: "동거주택",
    Role.SPOUSE: "배우자 몫",
    Role.BEQUEST: "상속인 외 유증",
    Role.GRANDCHILD: "손자녀 몫",
    Role.DEPOSIT: "보증금",
    Role.UNKNOWN: "금액",
}


class Item(Model):
    role: Role
    word: str | None = None
    """What the user called it. Always from the word table, so it is safe to repeat."""
    value: int | None = None
    guesses: tuple[int, ...] = ()
    """What was heard, when it may not be the value: 12억 5, an official price, a house half owned."""
    maybe_extra: bool = False
    """It may be part of the stated total, or come on top of it."""

    @property
    def name(self) -> str:
        return self.word or ROLE_NAMES[self.role]

    @property
    def is_open(self) -> bool:
        return self.value is None or self.maybe_extra or self.role in UNPLACED

    def but(self, **changes: object) -> "Item":
        return self.model_copy(update=changes)

    def __str__(self) -> str:
        return f"{self.name} {'(금액 미확인)' if self.value is None else won_in_words(self.value)}"


class Gift(Model):
    """A gift that the deceased made."""

    recipient: Recipient | None = None
    taker: str | None = None
    """Gifts to one taker share an allowance."""
    tie: Literal["descendant", "relative", "none"] = "descendant"
    value: int | None = None
    period: Period | None = None

    def but(self, **changes: object) -> "Gift":
        return self.model_copy(update=changes)

    def __str__(self) -> str:
        value = won_in_words(self.value) if self.value else "금액 미확인"
        return " ".join(filter(None, [self.period and rough_date(self.period), self.taker, value]))


class Deceased(Model):
    word: str
    path: str
    """From the speaker, as in mundap.korean.kinship."""


class Likely(Model):
    """Readings that were not sure enough to take. Each is offered first when its question is asked."""

    death_date: date | None = None
    has_spouse: bool | None = None
    children_count: int | None = None
    parents_count: int | None = None
    seniors_count: int | None = None


class Case(Model):
    deceased: Deceased | None = None
    death_date: date | None = None
    date_so_far: When | None = None
    """The part of the date that is known: 지난 3월."""
    month_will_do: bool | None = None
    alive: bool | None = None
    """The death is only supposed."""

    has_spouse: bool | None = None
    children_count: int | None = None
    parents_count: int | None = None
    minor_ages: tuple[int, ...] | None = None
    seniors_count: int | None = None
    disabled_years: int | None = None

    items: tuple[Item, ...] = ()
    spouse_percent: int | Literal["legal"] | None = None
    """The spouse's share when it was not given in won."""
    shares_house: bool | None = None
    lived_together: bool | None = None
    """Said in passing; the other conditions of the shared house are still to be asked."""
    grandchild_is_minor: bool | None = None
    gifts: tuple[Gift, ...] | None = None

    is_non_resident: bool | None = None
    address_abroad: bool | None = None
    abroad_mentioned: bool | None = None
    files: bool | None = None
    likely: Likely | None = None

    def changed(self, **changes: object) -> "Case":
        return self.model_copy(update=changes)

    def having(self, *roles: Role) -> list[Item]:
        return [item for item in self.items if item.role in roles]

    def sum_of(self, *roles: Role) -> int | None:
        """None unless there are such items and each has a value."""
        total = None
        for item in self.items:
            if item.role in roles:
                if item.value is None:
                    return None
                total = (total or 0) + item.value
        return total

    @property
    def estate_value(self) -> int | None:
        """None while any sum could still turn out to be part of it."""
        if any(item.maybe_extra for item in self.items):
            return None
        if self.having(Role.TOTAL):
            return self.sum_of(Role.TOTAL)
        return None if self.having(*UNPLACED) else self.sum_of(*ASSETS) or None

    @property
    def is_complete(self) -> bool:
        """What is said from here on corrects the case, adds to it or is beside it."""
        return None not in (self.death_date, self.estate_value, self.has_spouse, self.children_count)

    def replacing(self, old: Item, *new: Item) -> tuple[Item, ...]:
        index = next(index for index, item in enumerate(self.items) if item is old)
        return (*self.items[:index], *new, *self.items[index + 1 :])

    def setting(self, role: Role, value: int | None) -> tuple[Item, ...]:
        return (*(item for item in self.items if item.role is not role), Item(role=role, value=value))


def as_values(changes: Changes) -> Json:
    """Changes in the form's stored shape."""
    stored = Case(**changes).model_dump(mode="json", exclude_defaults=True)
    return {slot: stored.get(slot) for slot in changes}
