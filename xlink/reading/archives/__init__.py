"""Files that hold files. A member is unpacked to a nameless temporary file, never to its path."""
