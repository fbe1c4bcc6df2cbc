"""A torch extension of one operator."""
