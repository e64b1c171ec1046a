"""What each tab of a seat's page shows, gathered on the database thread as plain data."""
