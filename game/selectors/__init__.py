"""Every read. `visibility` alone decides what a viewer may see of a game."""
