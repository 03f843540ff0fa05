"""Parsing, comparing and blocking names, and the word lists that this takes."""
