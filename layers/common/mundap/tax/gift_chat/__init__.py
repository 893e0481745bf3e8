"""The gift-tax conversation: reading Korean into a case, and saying where the case stands."""
