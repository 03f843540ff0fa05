"""Addresses, phone numbers, accounts and the like: where they stand, and whose they are."""
