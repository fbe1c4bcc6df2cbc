"""Why an index gave no files. pip's finder passes over a page that it cannot get."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Any, Iterator

from .protocol import Phrase, phrase

NOT_FOUND = 404


def reason_for(error: Exception) -> Phrase:
    """Never the error's own text, which can hold the index's password."""
    from pip._vendor.requests import exceptions

    if isinstance(error, exceptions.ProxyError):
        return phrase("the proxy did not answer, or refused")
    if isinstance(error, exceptions.SSLError) and "CERTIFICATE_VERIFY_FAILED" in str(error):
        return phrase("its certificate is not trusted")
    return phrase("it did not answer")


@contextmanager
def noting_refusals() -> Iterator[list[str]]:
    """The list gains a reason for each request of pip's that fails during the block."""
    from pip._vendor.requests.sessions import Session

    sessions: Any = Session
    reasons: list[str] = []
    send = sessions.send

    def send_and_note(*arguments: Any, **options: Any) -> Any:
        try:
            response = send(*arguments, **options)
        except OSError as error:
            reasons.append(reason_for(error))
            raise
        if not response.ok and response.status_code != NOT_FOUND:
            reasons.append(phrase("HTTP status %1", response.status_code))
        return response

    sessions.send = send_and_note
    try:
        yield reasons
    finally:
        sessions.send = send
