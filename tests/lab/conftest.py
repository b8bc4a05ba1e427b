from brodilka.lab.pytest_plugin import open_level, seed  # noqa: F401  # a checkout has no entry point to load them by
