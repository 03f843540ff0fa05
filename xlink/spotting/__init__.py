"""Learning a concept from a few seeds, after Strzalkowski and Wang (1996)."""
