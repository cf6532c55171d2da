"""Listeners hear of each commit, and harm neither the play nor each other."""

from blightkeeper.api.base import answer_first


def test_a_listener_that_fails_harms_neither_the_play_nor_the_others(table):
    gm, heard = table(), []
    gm.host.service.listeners += [
        lambda reply: 1 / 0,
        lambda reply: [lambda: 1 / 0, lambda: heard.append(reply.action)],
    ]
    gm.do("add Thorn", "party")
    assert heard == ["table/add"]


def test_a_server_answers_before_its_listeners_work(table):
    gm, heard = table(), []
    answer_first(gm.host.app)
    gm.host.service.listeners.append(lambda reply: [lambda: heard.append(reply.action)])
    response = gm.send("add Thorn")
    assert response.json["entry"] and not heard
    response.close()
    assert heard == ["table/add"]
