"""The tasks that must run in the interpreter which a package is built for. Python 3.8+."""
