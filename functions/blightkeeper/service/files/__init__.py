"""Character files in; exports, restores and transcripts."""
