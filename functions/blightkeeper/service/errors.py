"""Refusals that the rules know nothing of."""

from blightkeeper.engine.refusals import Refusal


class NotFound(Refusal):
    """There is no such thing, as far as the caller may know."""


class Unauthorized(Refusal):
    """The token or key is missing, wrong or revoked."""


class TooBig(Refusal):
    """A file, a campaign or a command's record is past a size limit."""


class Conflict(Refusal):
    """The request is sound, but what is stored stands in its way."""


class TryLater(Exception):
    """The store is busy or out of order. The message says why, in words fit for a user."""
