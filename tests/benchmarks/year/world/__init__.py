"""The households and the agency: the truth that each office is scored against.

It works out its own dates, and imports nothing from the product.
"""
