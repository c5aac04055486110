"""Best play: solving a mechanic, and telling the plan."""
