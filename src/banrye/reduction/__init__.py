"""Test-case reduction: the reducer, its passes, input prefixes and multi-case inputs."""
