"""The pages that bring features together: home, profile, the menu and the legal pages."""
