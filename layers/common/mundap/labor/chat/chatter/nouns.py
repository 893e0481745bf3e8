"""Which unknown nouns beside a quantity put it in doubt. Verbs and adverbs never do."""

from mundap.labor.chat.chatter.clauses import Kind, Word, of_kind
from mundap.labor.chat.chatter.mentions import Mention
from mundap.labor.chat.chatter.patterns import has


def is_harmless(word: Word) -> bool:
    """A name for the quantity, or for who or what gave it."""
    return has("words.measure", word.stem) or has("words.person", word.stem)


def is_a_strange_subject(word: Word) -> bool:
    return word.kind is Kind.NOUN and has("words.subject", word.suffix) and not is_harmless(word)


def is_of_something_else(mention: Mention) -> bool:
    """Whether the nearest noun before it is a strange one: 일당은 25, 징크판넬 40헤베."""
    nouns = of_kind(mention.lead[-3:], Kind.NOUN, Kind.BOOK, Kind.PLACE, Kind.CONDITION)
    if not nouns or nouns[-1].kind is not Kind.NOUN:
        return bool(nouns) and nouns[-1].kind is Kind.CONDITION and mention.amount.unit is None
    return not (is_harmless(nouns[-1]) or has("words.source", nouns[-1].suffix))


def qualifiers(mention: Mention) -> list[Word]:
    """Strange nouns that touch the name: the 곡면 of "곡면 유로폼 30헤베"."""
    lead = mention.lead

    def touches(at: int) -> bool:
        is_before = not lead[at].suffix and of_kind(lead[at + 1 : at + 2], Kind.BOOK)
        is_after = at and lead[at - 1].kind is Kind.BOOK and not lead[at - 1].suffix and at == len(lead) - 1
        return bool(is_before or is_after)

    return [w for at, w in enumerate(lead) if w.kind is Kind.NOUN and not is_harmless(w) and touches(at)]
