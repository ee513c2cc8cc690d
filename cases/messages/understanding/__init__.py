"""What a household's text says about its case, by rules that read no database and no clock."""
