"""What the law makes of the tie between a donor and a recipient."""

from datetime import date

from mundap.korean.kinship import SELF, Person, Tie, shape, tie
from mundap.korean.writing import attach
from mundap.tax.law import first_supported_day, law_on
from mundap_shared.wire.base import Model
from mundap_shared.wire.gift_tax import Relationship

_BY_TIE = {
    Tie.SPOUSE: Relationship.SPOUSE,
    Tie.ASCENDANT: Relationship.ASCENDANT,
    Tie.DESCENDANT: Relationship.DESCENDANT,
}


class Link(Model):
    """A donor and a recipient, in the user's words."""

    path: str
    """From the recipient to the donor."""
    giver: str
    taker: str
    taker_path: str = SELF
    """From the speaker to the recipient."""

    def relationship(self, on: date) -> Relationship:
        """How far 기타친족 reaches depends on the day (§53 4호)."""
        kind, degree = tie(self.path)
        if kind not in (Tie.BLOOD, Tie.IN_LAW):
            return _BY_TIE.get(kind, Relationship.OTHER)
        reach = law_on(max(on, first_supported_day())).relative_degrees
        is_near = degree <= (reach.blood if kind is Tie.BLOOD else reach.in_law)
        return Relationship.RELATIVE if is_near else Relationship.OTHER

    @property
    def is_ascendant(self) -> bool:
        return tie(self.path)[0] is Tie.ASCENDANT

    @property
    def skips_a_generation(self) -> bool:
        return len(self.path) > 1 and self._is_all_parents

    @property
    def is_by_remarriage(self) -> bool:
        return "S" in self.path and tie(self.path)[0] in (Tie.ASCENDANT, Tie.DESCENDANT)

    @property
    def _is_all_parents(self) -> bool:
        return self.is_ascendant and "S" not in self.path

    def is_to(self, person: Person) -> bool:
        return person.may_be(Person(self.taker, (self.taker_path,)))

    def same_donor(self, other: "Link") -> bool:
        """An ascendant and their spouse are one donor (§47②). Plain 할머니 is the father's mother."""
        if self._is_all_parents and shape(self.path) == shape(other.path):
            return self.path[:-1].replace("P", "F") == other.path[:-1].replace("P", "F")
        return self.path == other.path and (self.path == "S" or self.giver == other.giver)

    def __str__(self) -> str:
        return f"{attach(self.giver, '이/가')} {self.taker}에게"
