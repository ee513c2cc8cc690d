"""The parts of migration 0003. Like it, they are never edited once released."""
