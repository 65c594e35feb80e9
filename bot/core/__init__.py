"""What every feature builds on. The core imports no feature, and nothing of Discord."""
