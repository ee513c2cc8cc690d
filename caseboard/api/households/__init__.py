"""Households, with their people and enrollments."""
