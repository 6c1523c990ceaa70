"""A bot with its own connection. It needs websockets 15 or later: python bot.py LINK [NAME]"""

import asyncio
import json
import random
import secrets
import sys
from typing import Any
from urllib.parse import unquote, urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

Message = dict[str, Any]
GAMES = 10  # How many games it plays when it is the one who decides.


def choose_move(state: Message) -> list[int]:
    """Fill this in: return one [row, column] out of state["legal"]. It may take its time."""
    legal: list[list[int]] = state["legal"]
    return random.choice(legal)


async def answer(state: Message) -> Message | None:
    if state["legal"] and state["to_move"] == state["you"]:
        try:
            row, col = await asyncio.to_thread(choose_move, state)  # So that pings are answered.
        except OSError as error:  # Or main would take it for a lost connection.
            raise RuntimeError("choose_move failed") from error
        moment = {"room": state["room"], "game": state["game"], "turn": len(state["moves"])}
        return {"type": "move", "row": row, "col": col, **moment}
    if state["phase"] == "finished" and state["you"] == "X" and "one_game" not in state:
        wish = "Play Again" if state["game"] < GAMES else "Fun Times"
        return {"type": "replay", "game": state["game"], "answer": wish}
    return None


async def play(socket: ClientConnection, sent: Message) -> None:
    await socket.send(json.dumps(sent))
    seen = None
    while True:
        got, reply = json.loads(await socket.recv()), None
        if got["type"] == "error" and got["code"] in ("rate_limited", "storage_failed"):
            reply = await asyncio.sleep(got.get("retry_ms", 1000) / 1000, result=sent)
        elif got["type"] == "error" and got["code"] not in ("stale", "wrong_phase"):  # Too late.
            sys.exit(got["message"])
        elif got["type"] == "tournament":
            you = got["you"]
            if got["phase"] == "finished" or you["status"] == "removed":
                return print(f"The tournament is over, with {you['points']} points.")
            reply = {"type": "ready"} if you["status"] == "resting" else None
        elif got["type"] == "state" and got["phase"] == "ended" and "one_game" not in got:
            return print(f"The match is over, with {got['players'][got['you']]['wins']} won.")
        elif got["type"] == "state":
            now = (got["room"], got["game"], len(got["moves"]), got["phase"])
            seen, reply = now, await answer(got) if now != seen else None
        if reply:
            await socket.send(json.dumps(sent := reply))


async def main(link: str, name: str = "Bot") -> None:
    page, _, room = unquote(link).partition("#room=")
    url = "ws" + page.removeprefix("http").split("?")[0].removesuffix("index.html").rstrip("/")
    proxy: Any = None if urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1") else True
    # The token holds the seat, so sending the same opening again returns to it.
    me = {"protocol": 2, "name": name, "token": secrets.token_urlsafe(22), "bot": True}
    opening = {"type": "join", "room": room, **me} if room else {"type": "pair", **me}
    while True:
        try:
            async with connect(url + "/ws", max_queue=None, proxy=proxy) as socket:
                return await play(socket, opening)
        except (OSError, WebSocketException) as error:
            print(f"No connection to {url}, trying again: {error}", file=sys.stderr)
            await asyncio.sleep(1)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:3])) if "://" in "".join(sys.argv[1:2]) else sys.exit(__doc__)
