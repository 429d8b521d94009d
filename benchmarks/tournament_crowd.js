// Many players in one page, with real keys and real direct links, for the measure "speed" in tournament.py.
import { openLink } from "online/channels.js";
import { newSecret, roomKeys } from "online/room-keys.js";

const BEAT_MS = 1500;
const THINKING_MS = 2000; // for each line, on average: 16 lines a second from 32 games
const SIDE = 4;
const players = [];
const sentAt = new Map();
const times = [];
let isPlaying = false;

// In the order of game/rules/board.py, each with the boxes beside it.
const lines = [];
for (let y = 0; y <= SIDE; y++) {
  const dot = (x, y) => "abcde"[x] + (y + 1);
  const boxes = (...all) => all.filter((box) => box.every((at) => at >= 0 && at < SIDE)).map(String);
  for (let x = 0; x < SIDE; x++) lines.push([`${dot(x, y)}-${dot(x + 1, y)}`, boxes([x, y], [x, y - 1])]);
  for (let x = 0; x <= SIDE && y < SIDE; x++) lines.push([`${dot(x, y)}-${dot(x, y + 1)}`, boxes([x, y], [x - 1, y])]);
}

function replay(play = "") {
  const drawn = (play.split("/")[0].match(/../g) ?? []).map((hex) => parseInt(hex, 16));
  const sides = {};
  let turn = 0;
  for (const line of drawn)
    if (!lines[line][1].filter((box) => (sides[box] = (sides[box] ?? 0) + 1) === 4).length) turn = 1 - turn;
  return { drawn, turn };
}

function consider(player) {
  const game = player.view?.games?.at(-1);
  if (!game || !isPlaying) return;
  const { drawn, turn } = replay(game.play);
  const news = `${player.name} ${game.opponent} ${drawn.length}`;
  if (sentAt.has(news)) times.push(performance.now() - sentAt.get(news));
  sentAt.delete(news);
  const place = `${game.number} ${drawn.length}`;
  if (turn !== (game.seat ?? 0) || drawn.length === lines.length || player.place === place) return;
  player.place = place;
  const thinking = THINKING_MS * (0.25 + 1.5 * Math.random());
  setTimeout(() => {
    const free = lines.filter((line, number) => !drawn.includes(number));
    const line = [free[Math.floor(Math.random() * free.length)][0], Math.round(thinking)];
    sentAt.set(`${game.opponent} ${player.name} ${drawn.length + 1}`, performance.now());
    player.send({ serial: ++player.serial, number: game.number, at: drawn.length, lines: [line], kept: game.number - 1 });
  }, thinking);
}

async function admit({ code, relay, kind, version }, name) {
  const keys = await roomKeys(code, await newSecret());
  const socket = new WebSocket(relay);
  const player = { name, serial: 1 };
  let link, organiser;
  let isAnswered = false;
  player.send = (message) => link.send(JSON.stringify({ v: version, ...message }));

  async function offer(sdp) {
    const description = await keys.encrypt(JSON.stringify([organiser, sdp]));
    const text = JSON.stringify({ v: version, serial: 1, name, offer: 1, description });
    const tags = [
      ["d", `${keys.topic}:post`],
      ["x", `${keys.topic}-in`],
    ];
    const event = await keys.seal(JSON.stringify({ kind, created_at: Math.floor(Date.now() / 1000), tags, text }));
    socket.send(`["EVENT",${event}]`);
  }

  await new Promise((opened) => {
    function hear(event, text) {
      if (event === "description") offer(text);
      else if (event === "open") opened();
      else if (event === "message") {
        player.view = JSON.parse(text).views?.[keys.author] ?? player.view;
        consider(player);
      }
    }
    socket.onopen = () => socket.send(JSON.stringify(["REQ", "q", { "#x": [keys.topic] }]));
    socket.onmessage = async ({ data }) => {
      const [type, , event] = JSON.parse(data);
      if (type !== "EVENT") return;
      organiser = event.pubkey;
      link ??= openLink([], "", hear);
      const answer = JSON.parse(await keys.open(JSON.stringify(event))).views[keys.author]?.answer;
      if (!answer || isAnswered) return;
      isAnswered = true;
      link.accept(await keys.decrypt(JSON.stringify([organiser, answer])));
    };
  });
  socket.close();
  setInterval(() => player.send({}), BEAT_MS);
  players.push(player);
}

window.gather = async (options) => {
  const names = Array.from({ length: options.count }, (_, number) => `Player ${number + 1}`);
  while (names.length) await Promise.all(names.splice(0, 8).map((name) => admit(options, name)));
};

window.timeMoves = async (count) => {
  isPlaying = true;
  players.forEach(consider);
  while (times.length < count) await new Promise((later) => setTimeout(later, 500));
  return times;
};
