from tests.examples.discord_bot.room import in_a_room, text_of


@in_a_room()
async def test_a_seat_holds_one_person_and_only_the_host_starts(room):
    [ada], ben = await room.lobby("frag", "Ada"), room.person("ben")
    await room.restart()
    assert "no seat" in await ben.press("Leave my seat", on=room.board)
    assert await ben.choose("Ben", on=room.board) == "You play Ben."
    assert "Only the host" in await ben.press("Start", on=room.board)
    await ada.press("Leave my seat", on=room.board)
    await ben.choose("Ada", on=room.board)
    assert f"Ada: <@{ben.member.id}>\nBen: empty" in room.board.content
    assert "Defend" in await ben.press("Rules", on=room.board)
    await ada.press("Start", on=room.board)
    assert "You are Ada" in await ben.look()


@in_a_room()
async def test_a_sheet_is_its_players_own(room):
    ada, ben = await room.lobby("exterminate", "Ada", "Ben")
    await ben.press("My sheet", on=room.board)
    await ben.choose("Player's name")
    await ben.submit({"Player": "Sec", "Objectives": "find a ramp\nhire a lift"})
    assert f"Sec: <@{ben.member.id}>" in room.board.content
    assert "the host changes all else" in await ben.press("Setup", on=room.board)
    seen = await ada.press("Setup", on=room.board) + await ada.choose("Daleks")
    assert "Sec: its player's own" in seen
    await ada.press("Start", on=room.board)
    assert "find a ramp" in await ben.look()
    assert "find a ramp" not in seen + room.told + await ada.look()


@in_a_room()
async def test_whoever_leaves_takes_their_secrets_along(room):
    ada, ben = await room.lobby("exterminate", "Ada", "Ben")
    await ben.press("My sheet", on=room.board)
    await ben.choose("Player's name")
    await ben.submit({"Objectives": "find a ramp\nhire a lift"})
    await ben.press("Leave my seat", on=room.board)
    await ada.choose("Ben", on=room.board)
    assert "ramp" not in await ada.press("My sheet")


@in_a_room()
async def test_a_mistake_on_a_sheet_is_named_to_its_player_alone(room):
    ada, ben = await room.lobby("frag", "Ada", "Ben")
    await ben.press("My sheet", on=room.board)
    await ben.choose("Health")
    reply = await ben.submit({"Fighter": "Ada", "Health": "plenty"})
    assert "that name is unchanged" in reply
    assert "Health: expected a whole number" in reply
    refusal = await ada.press("Start", on=room.board)
    assert "Ben has not finished" in refusal
    assert "plenty" not in refusal
    await ben.choose("Health")
    await ben.submit({"Health": " 9 "})
    await ada.press("Start", on=room.board)
    assert "Ben: Health 9 of 9" in text_of(room.board)


@in_a_room()
async def test_the_host_changes_the_players_and_the_house_rules(room):
    [ada] = await room.lobby("frag", "Ada")
    await ada.press("Setup", on=room.board)
    await ada.choose("Fighters")
    await ada.choose("Ben", menu="Remove")
    await ada.press(next(b.label for b in ada.screen.components[-1].children if "Add" in b.label))
    assert "Player 3: empty" in room.board.content
    assert "Ben" not in room.board.content
    await ada.press("Setup", on=room.board)
    await ada.choose("House rules")
    await ada.choose(ada.actions[0])
    await ada.submit({"": "2"})
    assert "House rules" in text_of(room.board)
    await ada.press("Start", on=room.board)
    assert "succeeds on 2 or under" in text_of(room.board)
    assert "already started" in await ada.press("Back")
