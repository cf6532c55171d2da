"""Every test here runs over each chat platform."""

import pytest

from tests.support.chats import CHATS


@pytest.fixture(params=CHATS)
def chat(request):
    return CHATS[request.param]


@pytest.fixture
def stand_in(chat):
    with chat.fake() as running:
        yield running


@pytest.fixture
def club(sqlite_store, chat, stand_in):
    """A campaign of all the systems, in which Ann plays Thorn and Bob plays Wren."""
    return chat.club(sqlite_store, stand_in).begun()
