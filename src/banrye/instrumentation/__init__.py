"""The language-independent side of instrumented builds, and their one event format. See docs/instrumentation.md."""
