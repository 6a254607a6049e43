"""For each language, how a source file becomes a `LaunchSpec`."""
