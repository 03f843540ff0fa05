"""The language of `search`: what the user types, and where a document has it."""
