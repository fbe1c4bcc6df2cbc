"""What Opwright's tasks need to know about DeepSpeed. `protocol.recipe` finds these modules."""
