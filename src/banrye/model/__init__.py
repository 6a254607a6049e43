"""The data types that every layer shares: localized text, errors, steps, programs and results."""
