"""Word processing files, spreadsheets and slides."""
