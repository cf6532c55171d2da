"""V2-V4: the ways by which Slack reaches one person."""

import json

from tests.support.slack import controls


def test_where_the_bot_is_not_invited_a_secret_comes_as_a_direct_message(club, slack):
    slack.fail("chat.postEphemeral", "not_in_channel")
    club.gm.type("ask Thorn check secret=yes")
    (direct,) = slack.channel("UANN")
    assert "A roll that the GM" in direct["text"] and not controls(direct)
    assert "Roll" in controls(club.ann.type("").private)


def test_a_hidden_ask_reaches_only_those_asked(club, slack):
    club.gm.type("ask Thorn check dc=17 secret=yes")
    ask = slack.seen_by("UANN")[-1]
    assert ask["only"] == "UANN" and "dc=17" not in json.dumps(ask)
    assert club.ann.press(ask, "Roll").privately == "Done."
    assert "17" in slack.seen_by("UGM")[-1]["text"] and "Nobody is left" in ask["text"]


def test_without_a_bot_token_only_a_gm_hears_that_a_secret_went_unsent(sqlite_store, slack):
    club = Club(sqlite_store, slack, token="").begun()
    club.gm.type("settings darkone.visible=owner")
    assert "SLACK_BOT_TOKEN" in club.gm.type("darkone give Thorn").privately
    club.gm.type("add Ghoul npc=yes")
    assert len(club.ann.type("add Ghoul")) == 1


def seen_by_ann(store, channel, seed, secret, opening, forms):
    """All that Slack showed Thorn's player, who also presses what she finds. Ids are made anonymous."""
    with fake_slack() as slack:
        club = Club(store, slack, channel)
        gm, ann = club.gm, club.ann
        for text in ("start Rot systems=all", *games.OPENING, "assign Thorn <@UANN>", *opening, "board"):
            gm.type(text)
        draw, hidden_draw = random.Random(seed), random.Random(-seed)
        record, accepted = [], 0
        for turn in range(30):
            for _ in range(hidden_draw.randint(0, 2) if secret else 0):
                before = club.stored()
                gm.type(secret(hidden_draw))
                accepted += club.stored() != before
            club.host.service.dice = Dice(f"{seed}/{turn}")
            take_a_turn(club, draw, forms)
            record.append(json.dumps([shown(each) for each in slack.seen_by(ann.id) if each.get("edits")]))
        for text in PROBES:
            ann.type(text)
        record += (json.dumps(shown(each)) for each in slack.seen_by(ann.id))
        campaign = club.host.service.open(store.campaign_in(f"T1:{channel}"), Trusted("test")).campaign

    def kept(key):
        """A long intent travels as its hash, which differs with the ids in it."""
        return read_reference(club.host.service, f"play|{campaign.id}||{key[0]}").details()

    record = [re.sub("#[0-9a-f]{24}", kept, each) for each in record]
    assert accepted > 5 or not secret
    ids = [campaign.id, *(entry_id(campaign, n) for n in range(campaign.admin.entries + 1))]
    ids += (r"\d+\.trigger", r"http://[\d.:]+/reply/\d+")
    aliases = {}
    return [
        re.sub("|".join(ids), lambda id: aliases.setdefault(id[0], f"id{len(aliases)}"), each)
        for each in record
    ]


def shown(message):
    return {key: value for key, value in message.items() if key not in ("ts", "channel")}


def take_a_turn(club, draw, forms):
    chance = draw.random()
    if chance < 0.2:
        club.ann.type(games.command(draw, ["Thorn"], forms, party=False))
    elif chance < 0.3:
        club.gm.type(f"ask party {draw.choice(('check dc=12', 'contamination gain dc=14'))}")
    elif chance < 0.4:
        club.ann.type("")
    else:
        club.gm.type(games.command(draw, forms=forms))
    buttons = [
        (message, label)
        for message in club.slack.seen_by(club.ann.id)[-3:]
        for label, control in controls(message).items()
        if "value" in control and label != "Open the page" and not control["action_id"].startswith("form")
    ]
    if buttons and draw.random() < 0.6:
        club.ann.press(*draw.choice(buttons))


def about_npcs(draw):
    forms = ("add Ghoul npc=yes max_hp=9", "roll 1d20 secret=yes", "place Vault taint=yes", "ask Ghoul check")
    return (
        draw.choice(forms)
        if draw.random() < 0.3
        else games.command(draw, ["Ghoul"], games.ON_CHARACTERS, False)
    )


def about_wrens_stain(draw):
    """Short of the points that would hand her to the GM, and so take her out of `party`."""
    forms = ("fix Wren darkone.points={n}", "darkone take Wren", "darkone note Wren broke an oath")
    return games.command(draw, forms=forms)


WITHOUT_THE_DARK_ONE = [
    *(form for form in games.ON_CHARACTERS if form.startswith(("damage", "heal", "filth", "rest"))),
    "check {who} dc=12",
    "day through=yes",
]


@pytest.mark.parametrize("seed", range(1, 3))
@pytest.mark.parametrize(
    ("secret", "opening", "forms"),
    [
        (about_npcs, (), (*games.ON_CHARACTERS, "day rest=no through=yes", "wait 1h through=yes")),
        (about_wrens_stain, ("settings darkone.visible=owner",), WITHOUT_THE_DARK_ONE),
        (about_wrens_stain, ("settings darkone.visible=gm",), WITHOUT_THE_DARK_ONE),
    ],
    ids=["npcs", "owner", "gm"],
)
def test_two_games_that_differ_only_in_secrets_look_the_same(sqlite_store, seed, secret, opening, forms):
    plain = seen_by_ann(sqlite_store, "C1", seed, None, opening, forms)
    with_secrets = seen_by_ann(sqlite_store, "C2", seed, secret, opening, forms)
    for one, other in zip(plain, with_secrets, strict=True):
        assert one == other


def test_plain_words_are_echoed_by_the_same_rule_and_their_command_goes_to_the_caller(club, slack):
    club.gm.type("add Ghoul npc=yes")
    plain, naming = club.gm.type("Thorn takes 3"), club.gm.type("Thorn and Ghoul take 3")
    assert "damage Thorn 3" in plain.private["text"] and "damage Thorn,Ghoul 3" in naming.private["text"]
    assert "Thorn takes 3" in json.dumps(slack.seen_by("UANN"))
    assert "Thorn" in naming.public["text"] and "Ghoul" not in json.dumps(slack.seen_by("UANN"))
    assert "show Thorn" in club.gm.type("sheet Thorn").privately
