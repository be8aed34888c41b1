"""What can be read from a saved notebook. Nothing here runs any of it."""
