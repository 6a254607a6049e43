"""Renders results for the terminal, JSON, CSV and the HTML page. It depends only on result data."""
