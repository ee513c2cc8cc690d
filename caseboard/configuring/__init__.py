"""The settings that an office can change while Caseboard runs."""
