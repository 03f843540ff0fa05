"""E-mail: the files that hold it, and the structure of a message."""
