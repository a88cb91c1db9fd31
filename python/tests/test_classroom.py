"""What the courses' briefs ask of Python."""

from pathlib import Path

import outwit
import pytest
from outwit import market, puzzles, rps, steps, wonders

SEATS = {
    "civilization": "Giza A",
    "cards": ["West Trading Post", "Baths", "Tree Farm"],
    "left_cards": ["Quarry", "Forum", "Foundry", "Loom"],
    "right_cards": ["Sawmill", "Press", "Clay Pit", "Glassworks"],
}


def test_consuming_each_need_gives_the_engines_price_for_every_card():
    prices = set()
    for card in wonders.cards().cards:
        pools = steps.pools(**SEATS)
        paid = [steps.consume(need, pools) for need in card.get("needs", [])]
        price = None if None in paid else sum(paid) + card.get("gold", 0)
        assert price == steps.price_without_chain(card["name"], **SEATS), card
        prices.add(price)
    assert None in prices and len(prices) > 5


def test_production_pools_and_chains():
    assert steps.total_production(**SEATS) == ["stone", "wood/clay"]
    left = steps.pools(**SEATS)[1]
    assert (left.units, left.price) == (["stone", "stone", "ore", "ore", "cloth"], {"material": 1, "goods": 2})
    assert steps.free_by_chain("Aqueduct", **SEATS) and not steps.free_by_chain("Walls", **SEATS)
    assert [steps.price("Aqueduct", **SEATS), steps.price("Walls", **SEATS)] == [0, 2]
    assert steps.total_production(civilization="Babylon Day", edition=2) == ["wood"]
    with pytest.raises(ValueError, match="stone"):
        steps.consume("stoen", [left])


def test_a_hand_an_added_deck_and_the_second_edition(cli):
    Path("more.toml").write_text("cards = [{ name = 'Spa', needs = ['pierre'], chain = ['Well'] }]")
    expected = cli.json("wonders options --edition 2 --add-deck more.toml --hand Castrum,Spa --cards Well")
    more = {"cards": [{"name": "Spa", "needs": ["stone"], "chain": ["Well"]}]}
    for added in ["more.toml", Path("more.toml"), more, [more]]:
        assert wonders.options(edition=2, add_deck=added, hand=["Castrum", "Spa"], cards=["Well"]).to_dict() == expected


def test_a_search_shows_its_peak_and_trace(cli):
    found = puzzles.search(seed=1, trace=True)
    assert found.to_dict() == cli.json("puzzle search -s 1 --trace")
    assert (found.methods[1].peak, found.methods[1].trace.visits[1].frontier) == (8, list("FGCDE"))


def test_a_move_out_of_reach_is_named():
    Path("game.txt").write_text("A -> B. 3\nB -> C 9\n")
    with pytest.warns(outwit.InputWarning) as told:
        puzzles.search("game.txt", seed=1)
    assert 'line 2: play starts at "A" and cannot reach "B"' in str(told[0].message)


def test_marks_are_those_of_the_command(cli):
    market.convert("sicily", to_c="team")
    Path("team/good.c").write_text(Path("team/good.c").read_text().replace("goods[g].value = v", ""))
    found = market.assess(["team"])
    assert found.to_dict() == cli.json("market mark team")
    team = found.teams[0]
    assert team.achievements == {0: True, 1: True, 3: False}
    assert (team.queue, team.findings[0].function) == (None, "good__set_value")


def test_a_column_that_is_not_read_is_named():
    Path("games.csv").write_text("who,move,opponent_move\nann,rock,paper\n")
    with pytest.warns(outwit.InputWarning, match='"who" is not read'):
        rps.evaluate("rock", "games.csv")
