"""Pieces of pictures that several chapters use."""
