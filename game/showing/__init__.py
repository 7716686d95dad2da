"""A game outside its page: as a picture, as a GIF, and in a frame on another site."""
