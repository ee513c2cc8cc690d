"""The Settings page: the office, and each service that it reaches."""
