"""Unit designs: importing, storing and searching."""
