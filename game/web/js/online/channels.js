// A relay's socket and a direct link, in one shape: `tell` hears of each event, and the result sends and closes.

/** @typedef {(kind: string, text?: string) => void} Tell */
/** @typedef {{ send?: (text: string) => void, accept?: (answer: string) => void, close: () => void }} Channel */

const LONGEST_MESSAGE = 24_000;
// An offer carries all its addresses, to cost one event. These bound the wait for them.
const GATHER_MS = 2000;
const AFTER_PUBLIC_ADDRESS_MS = 300;

/** @param {Tell} tell @returns {(event: MessageEvent) => void} */
const passText = (tell) => (event) => {
  if (typeof event.data === "string" && event.data.length <= LONGEST_MESSAGE) tell("message", event.data);
};

/** @param {string} url @param {Tell} tell @returns {Channel} */
export function openSocket(url, tell) {
  const socket = new WebSocket(url);
  socket.onopen = () => tell("open");
  socket.onclose = () => tell("close");
  socket.onmessage = passText(tell);
  return {
    send: (text) => void (socket.readyState === WebSocket.OPEN && socket.send(text)),
    close: () => socket.close(),
  };
}

/** @param {RTCPeerConnection} connection @param {boolean} hasTurn @returns {Promise<unknown>} */
function gathered(connection, hasTurn) {
  return new Promise((resolve) => {
    setTimeout(resolve, GATHER_MS);
    connection.onicecandidate = ({ candidate }) => {
      if (!candidate) resolve(null);
      else if (candidate.type === (hasTurn ? "relay" : "srflx")) setTimeout(resolve, AFTER_PUBLIC_ADDRESS_MS);
    };
  });
}

/** @param {RTCIceServer[]} iceServers @param {string} offer @param {Tell} tell @returns {Channel} */
export function openLink(iceServers, offer, tell) {
  const connection = new RTCPeerConnection({ iceServers });
  const channel = connection.createDataChannel("room", { negotiated: true, id: 0 });
  const fail = () => tell("close");
  channel.onopen = () => tell("open");
  channel.onclose = fail;
  channel.onmessage = passText(tell);
  connection.onconnectionstatechange = () => connection.connectionState === "failed" && fail();

  async function describe() {
    if (offer) await connection.setRemoteDescription({ type: "offer", sdp: offer });
    const addresses = gathered(
      connection,
      iceServers.some((server) => server.credential),
    );
    await connection.setLocalDescription();
    await addresses;
    tell("description", connection.localDescription?.sdp);
  }

  describe().catch(fail);
  return {
    accept: (sdp) => void connection.setRemoteDescription({ type: "answer", sdp }).catch(fail),
    send: (text) => void (channel.readyState === "open" && channel.send(text)),
    close: () => connection.close(),
  };
}
