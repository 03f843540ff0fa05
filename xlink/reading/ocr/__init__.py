"""Text from pictures. Readers say what to recognise; a `Recogniser` does it on all cores."""
