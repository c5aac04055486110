"""What a value is: its kind, its order, its JSON form, and tests on it."""
