"""The calculate function: figures from inputs, with nothing stored."""

from datetime import date
from typing import Literal

from mundap.tax.gift.calculator import calculate
from mundap.tax.law import checked_through
from mundap_lambda.api import Api
from mundap_lambda.wiring import lambda_handler
from mundap_shared.ports import Services
from mundap_shared.wire.base import Model
from mundap_shared.wire.envelope import Success
from mundap_shared.wire.gift_tax import GiftTaxInput, GiftTaxResult


class Health(Model):
    status: Literal["ok"] = "ok"
    today: date
    law_checked_through: date


def routes(api: Api, services: Services) -> None:
    @api.get("/api/health", summary="Check that the service is up")
    def health() -> Success[Health]:
        return api.ok(Health(today=services.clock.today(), law_checked_through=checked_through()))

    @api.post("/api/calculate/gift-tax", summary="Calculate gift tax")
    def calculate_gift_tax(gift: GiftTaxInput) -> Success[GiftTaxResult]:
        return api.ok(calculate(gift, services.clock.today()))


handler = lambda_handler(routes)
