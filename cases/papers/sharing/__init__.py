"""Stored papers whose file holds another household's pages."""
