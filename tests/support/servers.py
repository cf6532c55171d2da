"""Running a loopback server for as long as a test needs it."""

import threading
from contextlib import contextmanager


@contextmanager
def serving(server, every=0.01):
    thread = threading.Thread(target=server.serve_forever, args=(every,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.shutdown()
        thread.join()


@contextmanager
def standing_in(chat):
    """A chat's stand-in, which must have found no fault in what it was sent."""
    with chat, serving(chat):
        try:
            yield chat
        finally:
            chat.answering.set()
    assert not chat.faults, chat.faults
