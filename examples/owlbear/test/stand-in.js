// Our own stand-in for Owlbear Rodeo. It runs in a page, and speaks to the real SDK in iframes.

/** Gives each player the manifest's two frames. `room.calls` is all that the extension sent. */
export function openRoom({ address, manifest, players }) {
  const BROADCAST_BYTES = 16_000;
  const frames = [];
  const room = { calls: [], closed: [], isDown: false, broadcast };
  globalThis.room = room;

  function broadcast(from, { channel, data, options }) {
    if (room.isDown) throw new Error("Not connected.");
    if (new Blob([JSON.stringify(data)]).size > BROADCAST_BYTES) throw new Error("Too large.");
    const destination = options?.destination ?? "REMOTE";
    for (const { player, post } of frames) {
      if ([player.connectionId === from ? "LOCAL" : "REMOTE", "ALL"].includes(destination)) {
        post(`OBR_BROADCAST_MESSAGE_${channel}`, { data, connectionId: from });
      }
    }
  }

  const theme = { mode: "DARK", text: { primary: "#fff" }, background: { paper: "#3d4051" } };
  const answers = {
    OBR_ACTION_GET_IS_OPEN: ({ name }) => ({ isOpen: !room.closed.includes(name) }),
    OBR_BROADCAST_SEND_MESSAGE: ({ connectionId }, data) => broadcast(connectionId, data),
    OBR_NOTIFICATION_SHOW: () => ({ id: "notification" }),
    OBR_PARTY_GET_PLAYERS: (me) => ({ players: players.filter((player) => player !== me) }),
    OBR_PLAYER_GET_ROLE: ({ role }) => ({ role }),
    OBR_THEME_GET_THEME: () => ({ theme }),
  };

  addEventListener("message", ({ source, data: { id, data, nonce } }) => {
    const { player, post } = frames.find(({ frame }) => frame.contentWindow === source);
    room.calls.push({ from: player.name, id, data });
    if (!nonce) return;
    try {
      post(`${id}_RESPONSE${nonce}`, answers[id](player, data));
    } catch ({ message }) {
      post(`${id}_ERROR${nonce}`, { error: { message } });
    }
  });

  const { popover, width, height } = manifest.action;
  for (const player of players) {
    for (const path of [popover, manifest.background_url]) {
      const frame = Object.assign(document.createElement("iframe"), { width, height });
      const post = (id, data) => frame.contentWindow.postMessage({ id, data }, address);
      if (path === popover) frame.name = player.name;
      else frame.hidden = true;
      frame.src = new URL(`${path}?obrref=${btoa(`${location.origin} room`)}`, address);
      frame.onload = () => post("OBR_READY", { ref: path, userId: player.connectionId });
      frames.push({ player, frame, post });
      document.body.append(frame);
    }
  }
}
