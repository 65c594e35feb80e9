"""The Discord side that every feature shares: answering interactions and delivering posts."""
