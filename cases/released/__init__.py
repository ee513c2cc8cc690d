"""Keeps the import paths and functions of earlier releases working."""
