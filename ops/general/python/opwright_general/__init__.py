"""What Opwright's tasks do for any torch extension. `protocol.recipe` finds these modules."""
