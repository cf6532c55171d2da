"""What botocore's errors mean to the service."""

from collections.abc import Iterator
from contextlib import contextmanager

from botocore import exceptions

from blightkeeper.stores.interface import Unavailable

BUSY = "DynamoDB is busy. Try again in a moment."
PASSING_CODES = {
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "ThrottlingException",
    "TransactionInProgressException",
}
CAUSES = {
    "ResourceNotFoundException": "The DynamoDB table does not exist. Check its name and the region.",
    "AccessDeniedException": "This deployment may not use its DynamoDB table. Check its IAM role.",
}


@contextmanager
def as_unavailable() -> Iterator[None]:
    """AWS's own messages name accounts and roles, so they stay in the chained error, for the log."""
    try:
        yield
    except exceptions.ClientError as error:
        code = error.response.get("Error", {}).get("Code")
        if code in PASSING_CODES or error.response["ResponseMetadata"]["HTTPStatusCode"] >= 500:
            raise Unavailable(BUSY, transient=True) from error
        cause = CAUSES.get(code, f"DynamoDB refused the request ({code}).")
        raise Unavailable(cause, transient=False) from error
    except (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.ChecksumError) as error:
        raise Unavailable("DynamoDB did not answer. Try again in a moment.", transient=True) from error
    except exceptions.BotoCoreError as error:
        raise Unavailable(f"DynamoDB cannot be used: {error}", transient=False) from error
