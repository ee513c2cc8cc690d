"""The interview's forms, which the household's page and the office share."""
