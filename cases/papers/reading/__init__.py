"""Reads notices, pay stubs, bills and letters. Pure: no database, clock or network."""
