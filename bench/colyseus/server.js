// Tic-tac-toe on Colyseus, as a peer for the benchmark. It referees, stores nothing, and sends a
// patch after each move and not on a timer, which is Colyseus at its fastest for this game.

// Colyseus expects the global that Node 22 brought. It only reads constants from it.
globalThis.WebSocket ??= /** @type {any} */ (await import("ws")).WebSocket;

const { Room, Server } = await import("@colyseus/core");
const { WebSocketTransport } = await import("@colyseus/ws-transport");
const { schema, t } = await import("@colyseus/schema");

const MOVE = 0;
const PLAY_AGAIN = 1;
const SCORE = 2;
const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

const Match = schema(
  {
    board: t.array("uint8"),
    turn: t.uint8(),
    over: t.boolean(),
    xWins: t.uint32(),
    oWins: t.uint32(),
    ties: t.uint32(),
  },
  "Match",
);

/** @typedef {import("@colyseus/core").Client} Client */

class TicTacToe extends Room {
  /** @override */
  maxClients = 2;
  /** @override */
  state = new Match({ turn: 0, over: false, xWins: 0, oWins: 0, ties: 0 });

  /** @override */
  onCreate() {
    this.patchRate = null;
    this.state.board.push(0, 0, 0, 0, 0, 0, 0, 0, 0);
    this.onMessage(MOVE, (client, cell) => this.move(client, cell));
    this.onMessage(PLAY_AGAIN, (client) => this.playAgain(client));
    this.onMessage(SCORE, (client) => {
      const { xWins, oWins, ties } = this.state;
      client.sendBytes(SCORE, Buffer.from(`${xWins} ${oWins} ${ties}`));
    });
  }

  /**
   * @param {Client} client
   * @param {number} cell
   */
  move(client, cell) {
    const { state } = this;
    const mark = (state.turn % 2) + 1;
    if (state.over || client !== this.clients[mark - 1] || state.board[cell] !== 0) return;
    state.board[cell] = mark;
    state.turn += 1;
    const won = LINES.some((line) => line.every((at) => state.board[at] === mark));
    if (won || state.turn === 9) {
      state.over = true;
      state[won ? (mark === 1 ? "xWins" : "oWins") : "ties"] += 1;
    }
    this.broadcastPatch();
  }

  /** @param {Client} client */
  playAgain(client) {
    if (!this.state.over || client !== this.clients[0]) return;
    for (let cell = 0; cell < 9; cell += 1) this.state.board[cell] = 0;
    this.state.turn = 0;
    this.state.over = false;
    this.broadcastPatch();
  }
}

const port = Number(process.argv[2]);
const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("tictactoe", TicTacToe);
await server.listen(port, "127.0.0.1", 4096);
console.log(`Listening at http://127.0.0.1:${port}/`);
