"""Mundap on one machine: the CLI, the loopback gateway and the SQLite store. Never deployed."""
