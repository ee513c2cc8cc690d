"""The office that uses Caseboard, through the services that its pages and workers call."""
