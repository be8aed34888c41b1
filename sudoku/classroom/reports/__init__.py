"""What comes of marking: pages, tables and gradebooks."""
