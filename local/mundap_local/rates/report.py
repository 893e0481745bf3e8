"""What an import did, for the terminal."""

from mundap.korean.writing import long_date
from mundap.usecases.rates import Imported


def report(imported: Imported) -> str:
    lines = ["가져왔습니다." if imported.changed else "이미 가져온 내용과 같아 바뀐 것이 없습니다."]
    lines += (f"- {long_date(day)} 적용 노임: {trades:,}개 직종" for day, trades in sorted(imported.wages.items()))
    if imported.norms:
        lines.append(f"- 품셈: {imported.norms:,}개 항목")
    if imported.unfamiliar_trades:
        lines.append(f"기본 노임표에 없는 직종입니다. 표기를 확인해 주세요: {', '.join(imported.unfamiliar_trades)}")
    return "\n".join(lines)
