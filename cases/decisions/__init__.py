"""Answers to the desk's questions, the card's menu, and standing permissions."""
