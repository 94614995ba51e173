"""Spending between tracks."""
