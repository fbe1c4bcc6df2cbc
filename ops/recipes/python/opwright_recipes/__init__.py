"""The recipes' proofs. Each check gets the loaded module, and the device to run it on."""
