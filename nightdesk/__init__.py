import cases  # noqa: F401 (it answers for this package's moved modules too)
