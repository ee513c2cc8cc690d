"""A simulated year of a made-up pantry: who loses benefits, and what it costs the caseworker."""
