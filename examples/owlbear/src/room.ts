// What travels between players. Anyone in the room can read a broadcast, and anyone can send one.
import OBR from "@owlbear-rodeo/sdk";

const CHANNEL = "tabledice/results";

/** Plain text. tabledice keeps each part to 2,000 characters, so both fit a broadcast's 16 kB. */
export interface Result {
  text: string;
  /** The odds, for a font of fixed width. */
  table?: string | undefined;
}

export const share = (result: Result) =>
  OBR.broadcast.sendMessage(CHANNEL, result, { destination: "REMOTE" });

/** The name is Owlbear's for the connection, so nobody can roll under another's. */
export function onShared(hear: (name: string, result: Result) => void): void {
  OBR.broadcast.onMessage(CHANNEL, async ({ data, connectionId }) => {
    const { text, table } = Object(data);
    if (typeof text !== "string" || !["string", "undefined"].includes(typeof table)) return;
    const players = await OBR.party.getPlayers();
    const sender = players.find((player) => player.connectionId === connectionId);
    hear(sender?.name ?? "Someone who left", { text, table });
  });
}
