"""Everyday corrections of a finished case. Loaded with the first follow-up that could be one."""
