"""Fetching, loading and running the pretrained models."""
