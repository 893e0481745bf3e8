"""Why one item of an estimate cannot be priced."""

from mundap_shared.errors import Code


class ItemError(Exception):
    def __init__(self, field: str, message: str, code: Code = Code.INVALID) -> None:
        super().__init__(message)
        self.field = field
        self.message = message
        self.code = code
