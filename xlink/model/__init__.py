"""The values that every stage speaks. Nothing here imports another package of xlink."""
