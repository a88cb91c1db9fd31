"""A market bot that makes the trade that gains most value now, as many times as it can.

outwit market play --players "exec:python3 examples/bots/market.py,random"
"""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["event"] == "start":
        trades = {exchange["name"]: exchange.get("trades", []) for exchange in message["world"]["exchanges"]}
    elif message["event"] == "turn":
        here, wallet, values, left = message["exchange"], message["wallet"], message["values"], message["left"]
        best, orders = 0, []
        for index, trade in enumerate(trades[here]):
            give, get = trade.get("give", {}), trade.get("get", {})
            limits = [wallet.get(good, 0) // amount for good, amount in give.items()]
            times = min([*limits, *(left[good] // amount for good, amount in get.items() if good in left), 1000])
            gain = sum(values[good] * n for good, n in get.items()) - sum(values[good] * n for good, n in give.items())
            if gain * times > best:
                best, orders = gain * times, [{"exchange": here, "trade": index, "times": times}]
        print(json.dumps({"orders": orders}), flush=True)
