"""A document's mentions, grouped by bearer, with what the text says of each."""
