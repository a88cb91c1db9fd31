"""Plays on a pseudo-terminal, and stops in each way: terminal.py OUTWIT RECORDING."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
from pathlib import Path


def expect(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], 20)[0], f"no {text} in {seen}"
        seen += os.read(terminal, 1)


for game, (stop, code) in enumerate([(b"q", 0), (b"\x03", 130), (signal.SIGINT, 130), (signal.SIGTERM, 143)], 1):
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    command = [sys.argv[1], "rps", "play", "--against", "rock", "--record", sys.argv[2]]
    run = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
    expect(ours, b"q to stop")
    os.write(ours, b"xPp")
    expect(ours, b"score +2\r\n")
    assert termios.tcgetattr(theirs) != before
    if isinstance(stop, bytes):
        os.write(ours, stop)
        expect(ours, b"You score +2")
    else:
        run.send_signal(stop)
    assert run.wait(20) == code
    assert termios.tcgetattr(theirs) == before
    assert Path(sys.argv[2]).read_text().endswith(f"{game},1,paper,rock\n{game},2,paper,rock\n")

ours, theirs = pty.openpty()
command = [sys.argv[1], "rps", "play", "--against", "rock", "--variant", "spock", "--json"]
run = subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, stderr=theirs, start_new_session=True)
expect(ours, b"q to stop")
os.write(ours, b"x")
expect(ours, b'"x" is no move')
os.write(ours, b"paper\r")
expect(ours, b'"p" has played paper, and the rest of the word is not read')
os.write(ours, b"rock scissorsspock\rsprq")
played = [round["own"] for round in json.loads(run.communicate(timeout=20)[0])["rounds"]]
assert played == ["paper", "rock", "scissors", "scissors", "scissors", "paper", "rock"], played
