"""Erasing, tidying and copying."""
