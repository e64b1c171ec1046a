"""NoneBot itself: its configuration, its private names, and other people's plugins."""
