#!/usr/bin/env python3
"""A bot: each figure makes for the objective or the nearest enemy, and attacks when it can.

    monster-hunt simulate first-contact --games 20 --ai Army=exec:examples/bot.py
"""
import json
import math
import sys


def read():
    answer = json.loads(sys.stdin.readline())
    if answer.get("over"):
        sys.exit()
    return answer


def ask(line):
    print(line, flush=True)
    return read()


def destinations(state):
    zones = [goal["zone"] for goal in state["objectives"] if goal["zone"] and goal["stage"] == "open"]
    middles = [[(a + b) / 2 for a, b in zip(zone["from"], zone["to"])] for zone in zones]
    friends = [state["side"], *state["allies"]]
    enemies = [it["at"] for it in state["figures"] if it["at"] and it["side"] not in friends]
    return middles or enemies or [[table["width"] / 2, table["height"] / 2]]


read()
table = ask("map")
while True:
    state = ask("state")
    goals = destinations(state)
    for name in [it["name"] for it in state["figures"] if it.get("can_move") or it.get("can_attack")]:
        legal = ask(f"legal {name}")
        if legal.get("cells") and not legal["targets"]:
            x, y = min(legal["cells"], key=lambda cell: min(math.dist(cell, it) for it in goals))
            ask(f"move {name} {x},{y}")
            legal = ask(f"legal {name}")
        if legal.get("targets"):
            ask(f"attack {name} {legal['targets'][0]}")
    ask("end")
