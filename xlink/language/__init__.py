"""Names, sentences, within-document chains and terms."""
