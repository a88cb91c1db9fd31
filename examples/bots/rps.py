"""A rock-paper-scissors bot that beats the move that its opponent has played most.

outwit rps match "exec:python3 examples/bots/rps.py" rock
"""

import json
import random
import sys
from collections import Counter

BEATEN_BY = {"rock": "paper", "paper": "scissors", "scissors": "rock", "lizard": "rock", "spock": "paper"}

seen: Counter[str] = Counter()
for line in sys.stdin:
    message = json.loads(line)
    if message["event"] == "start":
        seen.clear()
        random.seed(message["seed"])
    elif message["event"] == "turn":
        if message["last"]:
            seen[message["last"]["opponent"]] += 1
        expected = seen.most_common(1)[0][0] if seen else random.choice(["rock", "paper", "scissors"])
        print(json.dumps({"move": BEATEN_BY[expected]}), flush=True)
