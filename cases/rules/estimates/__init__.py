"""What a household should get, and may qualify for. No verdict depends on any of it."""
