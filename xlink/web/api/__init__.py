"""The JSON API. A GET changes nothing; whatever may link or judge is a POST."""
