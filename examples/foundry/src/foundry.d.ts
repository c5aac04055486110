// All that this module uses of Foundry 13 and Dice So Nice.

type RollMode = "publicroll" | "gmroll" | "blindroll" | "selfroll";

interface Speaker {
  alias?: string;
}

interface MessageData {
  speaker: Speaker;
  content: string;
}

interface User {
  isGM: boolean;
  query(name: string, data: object, options: { timeout: number }): Promise<unknown>;
}

declare const game: {
  user: User;
  users: { activeGM: User | null };
  settings: { get(scope: "core", key: "rollMode"): RollMode };
  dice3d?: { show(data: object, user: User, synchronize: boolean): Promise<boolean> };
};

declare const Hooks: {
  once(event: "init", listener: () => void): void;
  on(
    event: "chatMessage",
    listener: (log: unknown, message: string, data: { speaker: Speaker }) => boolean,
  ): void;
};

declare const ChatMessage: {
  create(data: MessageData): Promise<unknown>;
  applyRollMode(data: MessageData, mode: RollMode): MessageData;
  getSpeakerActor(speaker: Speaker): { getRollData(): object } | null;
};

declare const CONFIG: { queries: Record<string, (data: never) => Promise<unknown>> };
declare const Roll: { replaceFormulaData(formula: string, data: object): string };
declare const foundry: { utils: { escapeHTML(text: string): string } };
declare const ui: { notifications: Record<"info" | "error", (html: string) => void> };
