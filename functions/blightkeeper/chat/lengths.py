"""Measuring and cutting text as the platforms count it."""


def size(text: str) -> int:
    """An emoji may count as two letters."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clipped(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
