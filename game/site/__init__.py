"""The pages that bring features together: home, the menu and the legal pages."""
