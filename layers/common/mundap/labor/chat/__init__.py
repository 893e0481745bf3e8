"""The labor conversation: from messages to a running estimate, and from that to answers and a 산출서."""
