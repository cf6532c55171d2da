"""Telling open pages that their own view has changed."""
