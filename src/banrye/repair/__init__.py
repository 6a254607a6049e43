"""Generate-and-validate program repair. The entry point is `search.find_repair`."""
