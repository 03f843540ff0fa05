"""PDF: its text layer, its structure, and the pages that need OCR."""
