// Our own stand-in for what the module uses of Foundry and Dice So Nice, written from their
// documentation. It runs in one page for each user, and `toServer` leads out to the test.

export async function joinWorld({ me, users, scripts }) {
  const hooks = {};
  const gms = users.filter((user) => user.isGM).map((user) => user.name);
  const sheet = { abilities: { str: { mod: 3 } } };
  const notify = (level) => (html) => toServer("notice", { level, html });
  const withQuery = (user) => ({
    ...user,
    query: (name, data) => toServer("query", { to: user.name, name, data }),
  });
  const world = { rollMode: "publicroll", isGMOnline: true, areDiceBroken: false };

  world.type = (message) => hooks.chatMessage({}, message.trim(), { speaker: { alias: me.name } });
  Object.assign(globalThis, {
    world,
    CONFIG: { queries: {} },
    Hooks: {
      on: (event, listener) => Object.assign(hooks, { [event]: listener }),
      once: (event, listener) => Object.assign(hooks, { [event]: listener }),
    },
    game: {
      user: me,
      users: {
        get activeGM() {
          return world.isGMOnline ? withQuery(users.find((user) => user.isGM)) : null;
        },
      },
      settings: { get: (scope, key) => ({ "core.rollMode": world.rollMode })[`${scope}.${key}`] },
      dice3d: {
        async show(data, user, synchronize = false) {
          if (world.areDiceBroken) throw new Error("No WebGL.");
          return toServer("dice", { throws: data.throws, user: user.name, synchronize });
        },
      },
    },
    ChatMessage: {
      create: (data) => toServer("message", data),
      getSpeakerActor: () => (me.isGM ? null : { getRollData: () => sheet }),
      applyRollMode: (data, mode) => ({
        ...data,
        whisper: { publicroll: [], gmroll: gms, blindroll: gms, selfroll: [me.name] }[mode],
        blind: mode === "blindroll",
      }),
    },
    Roll: {
      replaceFormulaData: (formula, data) =>
        formula.replace(
          /@([\w.]+)/g,
          (whole, path) => path.split(".").reduce((part, key) => part?.[key], data) ?? whole,
        ),
    },
    foundry: { utils: { escapeHTML: (text) => new Option(text).innerHTML } },
    ui: { notifications: { info: notify("info"), error: notify("error") } },
  });

  for (const script of scripts) await import(script);
  hooks.init();
}

/** Who is shown a message that holds none of Foundry's own rolls. Its author always is. */
export const readers = ({ from, whisper }, users) =>
  users
    .map((user) => user.name)
    .filter((name) => !whisper.length || name === from || whisper.includes(name));
