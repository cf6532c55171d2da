"""What to say in a chat, to whom, and with which buttons. Only a platform's folder knows its JSON."""
