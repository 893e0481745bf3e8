"""A line as clients see it, and as they hand it back to start a topic."""

from mundap.labor.chat import items
from mundap.labor.chat.adjusting import crew_of
from mundap.labor.chat.desk import Desk
from mundap.labor.chat.estimate import Amount, Line
from mundap.labor.chat.quantities import in_unit
from mundap_shared.errors import Code, invalid
from mundap_shared.records import Json
from mundap_shared.wire.labor import Outcome
from mundap_shared.wire.labor_chat import LaborContext, SessionContext
from mundap_shared.wire.quantities import json_number


def collected(line: Line, desk: Desk) -> Json:
    """The item as far as it is settled, and the quantity once it is in the item's unit."""
    told = {} if line.unread else _item(line, desk)
    work = desk.work(line)
    unit = work.unit if work else line.amount and line.amount.unit
    if unit and not line.offered and (quantity := in_unit(line, unit)):
        told |= {"quantity": json_number(quantity), "unit": unit}
    norm = desk.norm(line)
    if excluded := [trade for trade in line.excluded_trades if not norm or trade in crew_of(line, norm)]:
        told["excluded_trades"] = [*excluded]
    if line.surcharges:
        told["surcharges"] = [surcharge.model_dump(mode="json", exclude_none=True) for surcharge in line.surcharges]
    return told


def _item(line: Line, desk: Desk) -> Json:
    if norm := desk.norm(line):
        return {name: getattr(norm, name) for name in ("work_name", "method", "spec", "unit")}
    match = desk.search(*line.said)
    if match.work is None:
        return {}
    told: Json = {"work_name": match.work.work_name}
    for name in ("method", "spec"):
        values = {getattr(norm, name) for norm in match.items}
        told |= {name: values.pop()} if len(values) == 1 and all(values) else {}
    if match.outcome is Outcome.MISSING_SIZE:
        sizes = (desk.search(text).query.pipe_spec for text in reversed(line.said))
        told |= {"spec": spec} if (spec := next(filter(None, sizes), None)) else {}
    return told


def session_context(line: Line, told: Json) -> SessionContext:
    is_known = "work_name" in told
    return SessionContext.model_validate(
        {
            "last_entity_id": line.entity_id if is_known else None,
            "last_work_name": told.get("work_name"),
            "last_spec": told.get("spec") or None,
            "last_quantity": told.get("quantity"),
            "last_section_id": line.section.split()[-1] if line.section and is_known else None,
        }
    )


def line_from(context: LaborContext, desk: Desk) -> Line | None:
    """`entity_id` and `section_id` are what the user picked just now, so they outrank what is remembered."""
    _check(context, desk)
    last = context.session_context or SessionContext()
    picked, remembered = (
        (context.entity_id, last.last_entity_id) if context.entity_id else (context.section_id, last.last_section_id)
    )
    if picked and remembered and picked != remembered:
        last = SessionContext()
    words = " ".join(filter(None, (context.section_id or last.last_section_id, last.last_work_name, last.last_spec)))
    if norm := desk.book.get(context.entity_id or last.last_entity_id or ""):
        line = items.named(Line(number=1), norm)
    elif desk.search(words).outcome is not Outcome.NONE:
        line = items.refined(Line(number=1), words, desk)
    else:
        return None
    work = desk.work(line)
    return line.but(amount=last.last_quantity and Amount(quantity=last.last_quantity, unit=work and work.unit))


def _check(context: LaborContext, desk: Desk) -> None:
    if context.entity_id and not desk.book.get(context.entity_id):
        raise invalid({"entity_id": Code.NORM_NOT_FOUND.message}, Code.NORM_NOT_FOUND)
    if context.section_id and not desk.book.section(context.section_id.rpartition(" ")[2]):
        raise invalid({"section_id": "수록된 품셈에 없는 절입니다."}, Code.NORM_NOT_FOUND)
