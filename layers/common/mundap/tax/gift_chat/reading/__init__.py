"""From the clauses of a message to changes in a gift-tax case. Whatever has two readings is asked."""
