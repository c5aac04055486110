// Runs for as long as the player is in the room, and loads no Python.
import OBR from "@owlbear-rodeo/sdk";
import { onShared } from "./room";

OBR.onReady(() =>
  onShared(async (name, { text }) => {
    if (!(await OBR.action.isOpen())) await OBR.notification.show(`${name}: ${text}`);
  }),
);
