"""From a game's own JSON to its exploits and their mend: python check_game.py game.json"""

import json
import sys
from decimal import Decimal
from pathlib import Path

from outwit import economy

game = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"), parse_float=Decimal)
title = {key: item["title"] for key, item in game["items"].items()}
prices = [
    {"item": item["title"], "buy": item["shop"].get("price"), "sell": item["shop"].get("buyback")}
    for item in game["items"].values()
]
recipes = [
    {"inputs": {title[key]: count for key, count in craft["needs"]}, "outputs": {title[craft["makes"]]: craft["count"]}}
    for craft in game["crafting"]
]

for exploit in economy.check(prices, recipes).exploits:
    print(f"{exploit.culprit}: pay {float(exploit.paid)}, get {float(exploit.received)}")
for change in economy.fix(prices, recipes).changes:
    print(f"{change.key}: from {float(change.from_)} to {float(change.to)}")
    prices[(change.line or 0) - 2]["sell"] = change.to
print("after the fix:", economy.check(prices, recipes).verdict)
