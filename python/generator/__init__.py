"""Writes diorama/_api.py from the public headers. It needs only the standard library."""
