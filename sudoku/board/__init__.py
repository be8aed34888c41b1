"""What stands behind `Grid` and the solvers: faults, pictures, search steps and tables."""
