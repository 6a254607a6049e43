"""Why a program takes too long: where its time goes, and how that grows with the input."""
