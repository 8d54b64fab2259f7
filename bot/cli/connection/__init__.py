"""Reaching Discord, and staying connected to it."""
