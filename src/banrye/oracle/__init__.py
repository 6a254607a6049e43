"""The test oracle: output checking, I/O format detection, limits and verdicts."""
