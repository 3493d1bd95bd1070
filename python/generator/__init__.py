"""Writes diorama/_api.py and the API reference from the headers, with only the standard library."""
