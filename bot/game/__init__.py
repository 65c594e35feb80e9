"""What people do. Each action checks who may, and runs as one transaction."""
