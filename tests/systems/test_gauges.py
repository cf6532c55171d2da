"""A gauge shows every tally, and fills one way only."""


def test_a_hazards_tally_is_on_the_reply_the_sheet_and_the_row(table):
    gm = table("filth")
    gm.do("add Grub con=10", "filth hazard spores die=d4 effect=coughing threshold=5")
    assert [gauge["text"] for gauge in gm.sheet("Grub")["gauges"]] == ["clean"]
    moved = gm.do("filth expose Grub spores rolls=1,4")["gauges"][-1]
    assert (moved["label"], moved["text"], moved["worse"]) == ("Spores", "4 of 5", True)
    for command in ("show Grub", "party"):
        text = gm.do(command)["text"]
        assert "Spores: 4 of 5" in text
        assert "clean" not in text
    assert gm.do("filth bathe Grub")["gauges"][-1]["text"] == "none"
    assert [gauge["text"] for gauge in gm.sheet("Grub")["gauges"]] == ["clean"]


def test_a_hidden_hazard_has_no_gauge(table):
    gm = table("filth")
    gm.do("add Grub", "filth hazard spores die=d4 effect=coughing", "settings filth.visible=gm")
    gm.do("filth expose Grub spores rolls=1,4")
    assert gm.player("Grub").sheet("Grub")["gauges"] == []


def test_the_taint_gauge_keeps_one_scale_down_to_death(table):
    gm = table("taint")
    gm.do("add Dai ht=10 will=10")
    shares = []
    for loss in (5, 5, 9, 1, 1, 39, 49):
        gm.roll(f"taint lose Dai {loss}")
        (gauge,) = gm.sheet("Dai")["gauges"]
        shares.append((gauge["value"] - gauge["start"]) / (gauge["end"] - gauge["start"]))
    assert shares == [0.25, 0.5, 0.95, 1, 1.05, 3, 5.45]
    (track,) = gm.get("/tracks", character="Dai")["tracks"]
    assert (track["start"], track["end"]) == (10, -10)
