"""What both sides of a boundary agree on: wire models, records, errors and ports."""
