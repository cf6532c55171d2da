"""Discord: checking, reading, rendering and sending."""
