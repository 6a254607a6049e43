"""Legal inputs for any puzzle: input builders, generators, the seed corpus and test suites."""
