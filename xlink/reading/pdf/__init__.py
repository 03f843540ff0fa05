"""PDF: its text layer, its attachments, and the pages that need OCR."""
