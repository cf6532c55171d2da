"""What is stored: the campaign's document, its log entries, and their upgrades."""
