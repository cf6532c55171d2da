import pytest

from blightkeeper.cli.demo import demo_links
from blightkeeper.service.access.credentials import Token
from blightkeeper.service.actions.members import LINKS_EACH
from tests.support.slack import Club, fake_slack, seat_at


@pytest.fixture
def club(sqlite_store):
    with fake_slack() as slack:
        yield Club(sqlite_store, slack)


def link_of(seat):
    return f"<https://blight.example/#{seat.id}/{seat.token}>"


@pytest.mark.parametrize("mention", ["<@UBOB>", "<@UBOB|bob the elder>"])
def test_assign_moves_a_character_to_another_player_and_their_link_follows(club, mention):
    anns = club.begun().page(club.ann)
    assert "<@UBOB>" in str(club.gm.type(f"assign Thorn {mention}").public["blocks"])
    assert club.bob.type("damage Thorn 1").public
    assert "not yours" in club.ann.type("damage Thorn 1").privately
    assert "not yours" in anns.refused("damage Thorn 1")
    club.gm.type("assign Thorn none")
    assert "not yours" in club.bob.type("damage Thorn 1").privately


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("assign Thorn @bob", "pick the person from its list"),
        ("gm bob", "pick the person from its list"),
        ("assign Thorn", "“Player” is missing"),
        ("assign Ghoul <@UBOB>", "is an NPC"),
        ("gm <@UGM>", "a GM already"),
        ("gm <@UBOB> remove=yes", "not a GM"),
        ("gm <@UGM> remove=yes", "the last GM"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(club, text, cause):
    club.begun().gm.type("add Ghoul npc=yes")
    before = club.stored()
    assert cause in club.gm.type(text).privately
    assert club.stored() == before


@pytest.mark.parametrize("text", ["assign Wren <@UANN>", "gm <@UANN>", "gm <@UGM> remove=yes", "detach"])
def test_a_player_cannot_take_over(club, text):
    assert "Only a GM" in club.begun().ann.type(text).privately


@pytest.mark.parametrize(
    "text", ["odds link", "odds board", "odds detach", "odds gm <@UANN>", "ask party link"]
)
def test_these_cannot_be_played_through_another_command(club, text):
    before = club.begun().stored()
    assert "/#" not in club.gm.type(text).privately and club.stored() == before


def test_a_gms_own_characters_are_unassigned(club):
    club.begun().gm.type("add Bo")
    assert not club.page().sheet("Bo")["mine"]


def test_a_gm_who_hands_over_loses_their_links_powers_too(club):
    page = club.begun().page()
    club.gm.type("gm <@UANN>")
    club.ann.type("gm <@UGM> remove=yes")
    assert "Only a GM" in club.gm.type("day").privately and page.state()["role"] == "player"


def test_a_members_oldest_link_lapses_and_a_link_makes_no_more(club):
    club.begun()
    first, second, *_ = (club.page(club.ann) for _ in range(LINKS_EACH + 1))
    assert first.call("GET").status_code == 401
    assert "/#" not in second.do("link")["text"]


def test_link_says_when_the_pages_address_is_not_known(club):
    club.begun().host.service.public_url = ""
    assert "BLIGHT_PUBLIC_URL" in club.ann.type("link").privately


def test_a_gms_link_attaches_a_campaign_and_is_neither_shown_nor_stored(club):
    page = club.host.table("taint")
    page.do("add Thorn")
    seen = club.bob.type(f"attach {link_of(page)}")
    assert "The Long Rot" in seen.public["text"] and page.token not in str(club.slack.messages)
    assert club.bob.type("day").public and page.state()["day"] == 2
    opened = club.host.service.open(page.id, Token(page.token))
    assert page.token not in str([opened.admin, *opened.log()])


def test_the_demo_can_be_attached(club):
    club.bob.type(f"attach <{dict(demo_links(club.host.service))['GM']}>")
    assert "The Drowned Abbey" in club.ann.type("party").privately


def test_attach_takes_a_gms_whole_link_to_a_campaign_in_no_other_channel(club):
    page = club.host.table("taint")
    page.do("add Thorn")
    for text, cause in (
        (link_of(page.player("Thorn")), "Only a GM"),
        (link_of(page).replace(page.token, "wrong"), "does not open"),
        (page.id, "Paste the whole"),
    ):
        assert cause in club.bob.type(f"attach {text}").privately
    club.gm.type(f"attach {link_of(page)}")
    assert "another channel" in club.workspace.user("UGM", "C2").type(f"attach {link_of(page)}").privately
    assert "has a campaign already" in club.bob.type(f"attach {link_of(club.host.table())}").privately
    assert "Only a GM" in club.bob.type("day").privately


def test_a_campaign_moves_to_another_channel_with_its_players(club):
    page = seat_at(club.host, club.begun().gm.type("detach").private["text"])
    assert "no campaign" in club.ann.type("party").privately
    club.workspace.user("UGM", "C2").type(f"attach {link_of(page)}")
    assert club.workspace.user("UANN", "C2").type("damage 3").public
    assert page.sheet("Thorn")["hp"] == 17


def test_a_member_does_not_count_as_the_gm_of_a_campaign_with_no_channel(club):
    page = club.host.table()
    page.do("gm <@UGM>")
    (link,) = page.get("/links")["links"]
    assert page.call("DELETE", f"/links/{link['id']}").status_code == 409
