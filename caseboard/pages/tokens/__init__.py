"""Tokens for the web API."""
