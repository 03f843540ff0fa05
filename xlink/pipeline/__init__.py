"""The work that reads and writes the store: index, extract, block, link, judge, commit."""
