"""The daily deal: one sealed deal for everyone, with one try for each account."""
