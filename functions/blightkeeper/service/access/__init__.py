"""Who is calling, and what must be kept from whom."""
