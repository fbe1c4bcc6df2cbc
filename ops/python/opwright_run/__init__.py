"""Goes on PYTHONPATH for `opwright run`, so that Opwright's corrections reach torch's builds."""
