"""Finding a name that the user has typed or listed, with no tagger."""
