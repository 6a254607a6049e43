"""The one pipeline behind `hunt`, `judge`, `--reference`, the API and the site.

docs/architecture.md has its diagram.
"""
