"""Households that another program sends, by its own ids. They are weighed as a sheet's are."""
