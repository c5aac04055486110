"""A Discord channel under simcord, and people in it who use only what they can see."""

import asyncio
import functools
import inspect

import simcord

from examples.discord_bot import Bot

BUTTON, MENU = 2, 3
MESSAGE_AT_ONCE = 4


def in_a_room(**options):
    """Run an async test with a `room`, and check all that the bot sent to it."""

    def decorate(test):
        async def run(folder, arguments):
            room = Room(folder, options)
            async with simcord.run(room.bot) as room.env:
                room.guild = room.env.create_guild()
                room.channel = room.guild.create_text_channel("games")
                await test(room, **arguments)
                assert not room.env.errors
                for request in room.env.http_requests:
                    check_sent(request)
            room.bot.club.close()

        @functools.wraps(test)
        def plain_test(tmp_path, **arguments):
            asyncio.run(run(tmp_path, arguments))

        [_, *others] = inspect.signature(test).parameters.values()
        folder = inspect.Parameter("tmp_path", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        plain_test.__signature__ = inspect.Signature([folder, *others])
        return plain_test

    return decorate


def check_sent(request):
    body = request.json if isinstance(request.json, dict) else {}
    if request.path.endswith("/callback"):
        # simcord lets a first reply take longer than Discord's three seconds.
        assert body["type"] != MESSAGE_AT_ONCE or "Press Refresh" in body["data"]["content"]
    message = body.get("data") or body
    if message.get("content") or message.get("embeds"):
        assert message["allowed_mentions"] == {"parse": []}
        assert units(message.get("content") or "") <= 2000
        embeds = message.get("embeds") or []
        assert all(units(embed["description"]) <= 4096 for embed in embeds)
        assert sum(units(embed["title"] + embed["description"]) for embed in embeds) <= 6000


def units(text):
    return len(text.encode("utf-16-le")) // 2


def text_of(message):
    return "\n".join([message.content, *(f"{e.title}\n{e.description}" for e in message.embeds)])


class Room:
    def __init__(self, folder, options):
        self.new_bot = lambda: Bot(folder, **options)
        self.bot = self.new_bot()

    def person(self, name, **how):
        return Person(self, self.guild.add_member(self.env.create_user(name), **how))

    async def restart(self):
        """The old bot is given no chance to save anything."""
        old, self.bot = self.bot, self.new_bot()
        await self.env.restart_bot(self.bot)
        old.club.close()

    async def lobby(self, game, *seats):
        """A person in each of the seats. The first is the host."""
        people = [self.person(f"user{number}") for number in range(len(seats))]
        await people[0].command("play", game=game)
        for person, seat in zip(people, seats, strict=True):
            await person.choose(seat, on=self.board)
        return people

    async def game(self, game, *seats):
        people = await self.lobby(game, *seats)
        assert await people[0].press("Start", on=self.board) == "The game has started."
        return people

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def board(self):
        return next(message for message in reversed(self.public) if message.components)

    @property
    def told(self):
        return "\n".join(map(text_of, self.public))


class Person:
    """`screen` is their last private message with controls, and `form` their last form."""

    def __init__(self, room, member):
        self.room, self.member = room, member
        self.screen = self.form = self.reply = None

    async def command(self, name, channel=None, **options):
        return self._read(await self.member.slash(channel or self.room.channel, name, **options))

    async def press(self, label, on=None):
        return self._read(await self.member.click(on or self.screen, label=label))

    async def choose(self, label, on=None, menu=""):
        message = on or self.screen
        [(found, option)] = [
            (control, option)
            for control in controls(message, MENU)
            for option in control.options
            if option.label == label and control.placeholder.startswith(menu)
        ][:1]
        return self._read(
            await self.member.select(message, [option.value], custom_id=found.custom_id)
        )

    async def take(self, label):
        """An action, whether it is a button or in the menu."""
        return await (self.choose if controls(self.screen, MENU) else self.press)(label)

    async def look(self):
        return await self.press("My view", on=self.room.board)

    async def submit(self, answers=None):
        """The form as it stands, but for the boxes whose labels begin with the keys given."""
        values, unused = {}, dict(answers or {})
        for label in self.form.modal["components"]:
            box = label["component"]
            typed = next(
                (unused.pop(k) for k in list(unused) if label["label"].startswith(k)), None
            )
            if box["type"] == MENU:
                chosen = [option["value"] for option in box["options"] if option["default"]]
                values[box["custom_id"]] = chosen if typed is None else [typed]
            else:
                values[box["custom_id"]] = box.get("value", "") if typed is None else typed
        assert not unused
        form, self.form = self.form, None
        return self._read(await self.member.submit_modal(form, values))

    @property
    def actions(self):
        if menus := controls(self.screen, MENU):
            return [option.label for option in menus[0].options]
        return [b.label for b in controls(self.screen, BUTTON) if b.style.name == "primary"]

    def _read(self, result):
        if result.modal:
            self.form = result
            return None
        self.reply = (result.followups or [result.response])[-1].message
        if self.reply.components:
            assert self.reply.flags.ephemeral
            self.screen = self.reply
        return text_of(self.reply).strip()


def controls(message, kind):
    return [item for row in message.components for item in row.children if item.type.value == kind]
