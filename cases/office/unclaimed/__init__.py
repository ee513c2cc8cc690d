"""Money left on the table. It is advice, and never makes a card."""
