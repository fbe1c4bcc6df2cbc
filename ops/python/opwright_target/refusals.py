"""Why an index gave no files. pip's finder passes over a page that it cannot get."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Any, Callable, Iterator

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


def noted(send: Callable[..., Any], reasons: list[Phrase]) -> Callable[..., Any]:
    """Like `send`, and the list gains a reason for each request that fails."""

    def send_and_note(*arguments: Any, **options: Any) -> Any:
        try:
            response = send(*arguments, **options)
        except Exception as error:
            reasons.append(reason_for(error))
            raise
        if not response.ok and response.status_code != NOT_FOUND:
            reasons.append(phrase("HTTP status %1", response.status_code))
        return response

    return send_and_note


@contextmanager
def noting_refusals() -> Iterator[list[Phrase]]:
    """For every request of pip's during the block."""
    from pip._vendor.requests.sessions import Session

    sessions: Any = Session
    reasons: list[Phrase] = []
    send = sessions.send
    sessions.send = noted(send, reasons)
    try:
        yield reasons
    finally:
        sessions.send = send
