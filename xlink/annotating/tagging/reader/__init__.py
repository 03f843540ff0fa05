"""The reader: a multilingual encoder adapted to tell names. scripts/fit_reader.py fits it."""
