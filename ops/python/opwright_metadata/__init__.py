"""Goes on PYTHONPATH while uv resolves, so that no package's own build back end runs."""
