"""A project's results on their way out: to files that other tools read, or to another store."""
