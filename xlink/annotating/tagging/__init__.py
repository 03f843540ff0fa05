"""Which stretches of a document are names, as the models see it."""
