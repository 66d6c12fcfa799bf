"""Scenes for the stage, full of things that belong to someone and things that are secret.

The owner has Juno, Mara and Ilse, and the other player Rook, Theo and Orrin.
"""

from tests.support.club import controls_of, routes_of

# Who may read each.
SECRETS = {
    "Vance": {"gm"},
    "Grendel": {"gm"},
    "Landslide": {"gm"},
    "Doomfang": {"gm"},
    "Omens": {"gm"},
    "a red moon": {"gm"},
    "Heist": {"gm"},
    "poisoned well": {"gm"},
    "the butler did it": {"gm"},
    "HEALTH 876": {"gm"},
    "picked pocket": {"owner", "gm"},
    "fears the dark": {"owner", "gm"},
    "post the letter": {"owner", "gm"},
    "the bridge stands": {"owner", "gm"},
    "ask the archivist": {"owner", "gm"},
    "idle thought": {"owner"},
    "lucky charm": {"owner"},
    "lie low in Lisbon": {"player", "gm"},
}
# Open to this server, and to no other.
LOCAL = ["Juno", "Rook", "Mara", "Theo", "Flood", "Reactor", "house special", "Opening night"]


def scene(after):
    def mark(play):
        play.after = after
        return play

    return mark


@scene(None)
async def empty(stage):
    await stage.club.env.settle()


@scene(empty)
async def table(stage):
    """Between game sessions. The last change is the owner's, and rolled no dice."""
    play, note, owner, player, gm = stage.play, stage.note, stage.owner, stage.player, stage.gm
    await play(stage.stranger, "/gm claim", "/character create name: Pike")
    await play(stage.rival, "/gm claim")
    await play(gm, "/session start title: Opening night")
    await play(
        owner,
        "/character ready name: Ilse the Tracker",
        "/character create name: Mara game: Narcissist sheet: Quick 5, History M8, "
        "Benefits Lucky, Now 1999/03/01, Notes fears the dark",
        "/span yet task: post the letter",
        "/span crash changed: the bridge stands value: 20",
        "/span slipshank what: a key",
    )
    await play(owner, "/check what: Quick", faces=[9], tag="")
    await play(
        player,
        "/character ready name: Orrin the Warden",
        "/character create name: Theo game: Narcissist sheet: Quick 4, Now 1999/03/02",
        "/character ready name: Mack Marlowe",
        "/character rename to: Rook",
        "/character set field: HEALTH left value: 5",
    )
    await play(
        owner,
        "/character ready name: Lady Anarchy",
        "/character rename to: Juno",
        "/macro save name: sneak dice: 4d6 lucky charm",
        "/roll dice: d6 idle thought visibility: only me",
    )
    await _secrets_of_the_gm(stage)
    await play(gm, "/session note text: the butler did it secret: True")
    await play(gm, "/session end", tag="")
    await play(stage.admin, "/macro save name: special dice: 2d6 house special scope: server")
    await play(gm, "/now chase kind: Ground vehicle one: Cops 3 other: Van 3 size: 300", tag="")
    note(await stage.send(gm, stage.controls["other-round"]), "form")
    await play(gm, "/check what: INT everyone: True", tag="call")
    await play(player, "/check what: AGI against: Juno", tag="contest")
    note(await stage.send(owner, stage.controls["adjust contest"]), "form")
    await play(gm, "/countdown start name: Reactor", "/countdown stabilise name: Reactor")
    await _things_of_the_owner(stage)


async def _secrets_of_the_gm(stage):
    play, owner, gm = stage.play, stage.owner, stage.gm
    await play(gm, "/character create name: Vance game: Narcissist sheet: Span 2 hidden: True")
    await play(gm, "/now monster name: Grendel", tag="hidden")
    await play(gm, "/countdown start name: Landslide hidden: True", tag="hidden")
    await play(owner, "/roll dice: d6 poisoned well visibility: blind: only the GM", tag="blind")
    notice = stage.note(gm.latest_with("see"), "blind")
    stage.note(await gm.follow(notice, "see"), "blind")
    await play(owner, "/roll dice: d6 picked pocket visibility: me and the GM", tag="secret")
    stage.note(gm.latest_with("see"), "secret")


async def _things_of_the_owner(stage):
    play, note, owner = stage.play, stage.note, stage.owner
    await play(owner, "/roll dice: d6 idle thought visibility: only me", tag="private")
    await play(owner, "/roll dice: 2d6 stealth +2", tag="open")
    await play(owner, "/macro panel scope: character names: special", tag="character")
    await play(owner, "/macro panel scope: me names: special", tag="mine")
    await play(owner, "/history", tag="")
    await play(owner, "/help", tag="")
    await play(owner, "/character set field: Notes value: fears the dark")
    await play(owner, "/character import file: roster.csv", tag="")
    await play(owner, "/character delete", tag="")
    await play(owner, "/privacy delete", tag="mine")
    await play(stage.admin, "/privacy delete scope: server", tag="server")
    await play(owner, "/character show", tag="")
    # A card offers these only if it has several pages.
    for route, name in (("sheets", "Juno"), ("cards", "Mara")):
        shown = await play(owner, f"/character show name: {name}")
        key = controls_of(shown.message)[0]["custom_id"].split(":")[1]
        stage.controls[route] = {"custom_id": f"{route}:{key}:1"}
    await play(owner, "/character advance name: Mara", tag="")
    study = await owner.press(
        await play(owner, "/character build name: Ilse the Tracker"), "Add Stuff"
    )
    note(study)
    await play(owner, "/character edit", tag="")
    await _panels_of_the_owner(stage)
    await play(owner, "/countdown start name: Flood", tag="")


async def _panels_of_the_owner(stage):
    owner, note = stage.owner, stage.note
    home = await stage.play(owner, "/play")
    note(await owner.pick(home, "what.attribute", "AGI"))
    note(await owner.press(owner.latest_with("checked"), "Type it…"), "form")
    key = stage.controls["tab"]["custom_id"].split(":")[1]
    stage.controls["back"] = {"custom_id": f"back:advance:{key}"}
    stage.controls["home"] = {"custom_id": "home"}
    stage.controls["ready"] = {"custom_id": "ready", "type": 3, "options": []}
    grendel = stage.controls["tab hidden"]["custom_id"].split(":")[1]
    stage.controls["task hidden"] = {"custom_id": f"task:sheet:{grendel}:rest"}


@scene(table)
async def shopped(stage):
    """The owner's last change was a step of advancing Juno."""
    form = await stage.owner.press(await stage.play(stage.owner, "/character advance"), "Downtime")
    await stage.owner.submit(form, years="1")


@scene(table)
async def refused_form(stage):
    """Only the owner has a form open."""
    stage.bot.forms._last.clear()
    form = await stage.play(stage.owner, "/character edit")
    stage.note(await stage.owner.submit(form, sheet="STR lots, Notes fears the dark"))


@scene(table)
async def screened(stage):
    await stage.play(stage.gm, "/sweep screen channel: #gm-screen")


@scene(table)
async def vacant(stage):
    await stage.play(stage.gm, "/gm leave")


@scene(table)
async def gm_last(stage):
    """The last change is the GM's, and a secret."""
    await stage.play(stage.gm, "/countdown add name: Landslide")


@scene(table)
async def rolled(stage):
    """The last change is the owner's, and rolled dice."""
    await stage.play(stage.owner, "/countdown tick name: Flood")


@scene(table)
async def undone(stage):
    """The GM has taken back the owner's last change, which was private."""
    await stage.play(stage.owner, "/character set field: Notes value: picked pocket")
    await stage.play(stage.gm, "/undo", tag="")
    stage.note(stage.gm.latest_with("undone"))


@scene(gm_last)
async def undone_in_secret(stage):
    await stage.play(stage.gm, "/undo", tag="hidden")
    stage.controls["undone hidden"] = {
        "custom_id": stage.controls["redo hidden"]["custom_id"].replace("redo", "undone")
    }


@scene(table)
async def session(stage):
    """The other player has joined."""
    await stage.play(stage.gm, "/session start", tag="")
    await stage.play(stage.player, "/session join")
    await stage.play(stage.gm, "/session note text: the butler did it secret: True")


@scene(table)
async def gathering(stage):
    """A N.O.W. combat that Rook has joined."""
    await stage.play(stage.gm, "/combat start", tag="")
    await stage.play(stage.gm, "/combat add name: Street Thug sheet: HEALTH 876")
    await stage.play(stage.player, "/combat join")
    figures = stage.controls["figures"]["custom_id"]
    stage.controls["roster"] = {"custom_id": f"{figures.replace('figures', 'roster')}:1"}


@scene(gathering)
async def combat(stage):
    """It is Juno's turn, and she has attacked once."""
    await stage.play(stage.owner, "/combat join")
    call = await stage.play(stage.gm, "/combat begin")
    for _ in range(2):
        if "**Juno**" not in call:
            call = await stage.play(stage.gm, "/combat next")
    call = await stage.play(stage.owner, "/combat attack target: Street Thug weapon: Club", tag="")
    stage.note(await stage.owner.press(call, "Other attack…"))
    stage.note(await stage.play(stage.owner, "/play"))


@scene(combat)
async def crowd(stage):
    """It is the turn of two wolves."""
    await stage.play(stage.gm, "/combat add name: Wolf count: 2")
    while "crowd" not in routes_of(call := await stage.play(stage.gm, "/combat next")):
        pass
    stage.note(call)


@scene(combat)
async def mapped(stage):
    """There is a map, which Rook is not on. The GM has saved it."""
    await stage.play(
        stage.gm,
        "/map new width: 10 height: 8",
        "/map save name: Cellar",
        "/map place who: Juno square: B2",
    )
    await stage.play(stage.gm, "/map place who: Street Thug square: E4", tag="")


@scene(table)
async def own(stage):
    """The GM has made things, some of them hidden. Loot lies about, and Juno has a Sunblade."""
    play, note, gm = stage.play, stage.note, stage.gm
    await play(gm, "/homebrew add kind: weapon name: Doomfang copy: Pistol hidden: True")
    await play(gm, "/table add name: Omens entries: a red moon; a black dog hidden: True")
    await play(gm, "/homebrew add kind: gear name: Lamp", tag="")
    entry = await play(gm, "/homebrew add kind: weapon name: Sunblade fields: Damage 3d6", tag="")
    note(await gm.follow(entry, "rebrew"))
    panel = await gm.pick(await gm.follow(entry, "effect"), "effect.start", "+2")
    note(await gm.press(panel, "Type it…"))
    weather = await play(gm, "/table add name: Weather entries: sun; rain", tag="")
    key = stage.controls["draw"]["custom_id"].split(":")[1]
    stage.controls["table"] = {"custom_id": f"table:{key}:0"}
    note(await gm.follow(weather, "retable"))
    await play(gm, "/map new width: 10 height: 8", "/map save name: Cellar")
    await play(gm, "/encounter new name: Heist loot: Vault key")
    plan = await play(gm, "/encounter add name: Heist foe: Street Thug", tag="")
    note(await gm.press(plan, "Countdown…"))
    await play(stage.owner, "/character set field: Gear value: +Sunblade")
    await play(stage.owner, "/character set field: Cash value: 500")
    await play(gm, "/loot drop what: Shotgun, $90", tag="")


@scene(own)
async def spoils(stage):
    await stage.play(stage.gm, "/encounter start name: Heist")
    await stage.play(stage.gm, "/combat end")
    stage.note(stage.gm.latest_with("spoils"))


@scene(combat)
async def won(stage):
    await stage.play(stage.gm, "/combat damage target: Street Thug amount: 999", tag="won")


@scene(combat)
async def held(stage):
    """Juno is Grabbed, and has a reaction."""
    await stage.play(stage.owner, "/character set field: Exploits value: +Roll With It")
    await stage.play(stage.gm, "/combat do action: condition target: Juno value: Grabbed")


@scene(held)
async def reaction(stage):
    """The thug has hit Juno, who is asked whether she reacts."""
    typed = "/combat attack character: Street Thug target: Juno mods: +9"
    await stage.play(stage.gm, typed, tag="reaction")


@scene(table)
async def chase(stage):
    """Juno has yet to roll for the round."""
    typed = "/now chase kind: Ground vehicle one: Juno in Van other: Cops 3 size: 300"
    await stage.play(stage.gm, typed, tag="juno")
    stage.note(await stage.send(stage.owner, stage.controls["effort juno"]), "juno")


@scene(table)
async def challenged(stage):
    """The hidden Grendel has challenged Juno."""
    await stage.play(stage.gm, "/check what: STR character: Grendel against: Juno")
    stage.note(stage.gm.latest_with("respond"), "unseen")


@scene(table)
async def duel(stage):
    """Ilse has hit Orrin, and is asked how."""
    await stage.play(stage.gm, "/combat start game: NycosRPG")
    await stage.play(stage.owner, "/combat join character: Ilse the Tracker")
    await stage.play(stage.player, "/combat join character: Orrin the Warden")
    await stage.play(stage.gm, "/combat begin")
    await stage.play(stage.owner, "/combat attack target: Orrin the Warden", faces=[15, 60], tag="")


@scene(table)
async def crashers(stage):
    await stage.play(stage.owner, "/character use name: Mara")
    await stage.play(stage.player, "/character use name: Theo")


@scene(crashers)
async def muster(stage):
    """Time Combat, which Theo and the hidden Vance have joined."""
    await stage.play(stage.gm, "/sweep start", tag="")
    await stage.play(stage.player, "/sweep join")
    await stage.play(stage.gm, "/sweep add name: Vance when: 1999/03/03", tag="")


@scene(muster)
async def sweep(stage):
    """Sweep 1 waits for Mara, whom Vance has fragged. Theo has declared."""
    play, note, owner, gm = stage.play, stage.note, stage.owner, stage.gm
    await play(owner, "/sweep join")
    await play(gm, "/sweep begin", "/sweep mark character: Mara as: fragged by: Vance")
    await play(stage.player, "/sweep declare stratagem: Do nothing description: lie low in Lisbon")
    note(await owner.choose(await play(owner, "/sweep view", tag=""), "Hide"))
    about_vance = note(await gm.choose(await play(gm, "/sweep view", tag=""), "Vance"), "hidden")
    note(await gm.choose(about_vance, "Hide"), "hidden")


@scene(sweep)
async def hit(stage):
    """Mara has hit Theo, and is asked for her next Direction."""
    typed = "/sweep declare stratagem: Hit and Run target: Theo"
    await stage.play(stage.owner, typed, faces=[1], tag="direction")


@scene(sweep)
async def oracle(stage):
    """The GM is asked what Mara learns of Vance."""
    typed = "/sweep declare stratagem: Oracle target: whoever fragged me"
    await stage.play(stage.owner, f"{typed} description: ask the archivist", faces=[2])
    view = await stage.play(stage.gm, "/sweep view", tag="ruling")
    stage.note(await stage.gm.press(view, "Write my own answer"), "ruling")


@scene(sweep)
async def blows(stage):
    await stage.play(stage.owner, "/sweep declare stratagem: Physical attack target: Theo")
    await stage.play(stage.gm, "/sweep view", tag="blows")


@scene(sweep)
async def aftermath(stage):
    view = await stage.play(stage.gm, "/sweep end", tag="")
    stage.note(await stage.gm.press(view, "Picture"), "publish")
    stage.note(await stage.gm.press(view, "The story"), "publish")
