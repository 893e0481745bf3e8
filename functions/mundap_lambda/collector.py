"""Keeping the garbage collector out of a cold start, which makes little but modules and tables that stay for good."""

import gc

COLD_START_OBJECTS = 250_000
"""A first chat turn makes about 150,000."""


def postpone_first_collection() -> None:
    usual = gc.get_threshold()

    def restore(*_: object) -> None:
        gc.set_threshold(*usual)
        gc.callbacks.remove(restore)

    gc.callbacks.append(restore)
    gc.set_threshold(COLD_START_OBJECTS)


def keep_all_so_far() -> None:
    """No later collection walks what exists now."""
    gc.freeze()
