"""Typed records over the table port: where each one lives, and transactions on them."""
