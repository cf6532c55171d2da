"""Game days that pass at a set time of real days, and their digests."""
