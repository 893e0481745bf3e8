"""Finding items from free text: spelling, then measures and words, then works, then rows."""
