class TercetError(Exception):
    """The server's refusal, with its `code`. That is `NETWORK` when no answer came."""

    request_id: str | None = None
    """Set for a message or a schedule, which may have been stored all the same. Send it again with this id."""

    def __init__(self, code: str, message: str, retry_after_seconds: float | None = None) -> None:
        # All three, so that it can be pickled on its way out of a worker process.
        super().__init__(code, message, retry_after_seconds)
        self.code = code
        self.message = message
        self.retry_after_seconds = retry_after_seconds

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class RunError(TercetError):
    """A run has no output. Its `code` is that of the run's error, or else the run's status."""
