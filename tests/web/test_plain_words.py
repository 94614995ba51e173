"""Every page and form, read as a hobbyist would read it."""

import html
import re
import shutil

import pytest

from tests.promises import RELEASES
from warchest import command, use_rules
from warchest.campaign import SYSTEMS

NOBODYS_WORDS = {
    "a word with three meanings": r"(?i)\bfigures?\b",
    "a seat that is a cockpit": r"(?i)\bseat (a|the|them)(?! players| at)\b|change seat",
    "a grade like a weight class": r"\((minor|heavy)[,)]|\b(is|when|left) (minor|heavy)\b(?! damage)"
    r"|^(minor|heavy)$|^[^:]+: (minor|heavy)$",
    "a mark of source": r"\[(secondary|ruling|default|house)\]",
    "a fraction of a BV": r"\d\.\d+ BV|BV = [\d,]+\.\d|\d,\d{3}\.\d+$",
    "jargon": r"\bfutures?\b|Every order|file where it lies|is played by the"
    r"|\(and \d+ more\)|source's own",
    "raw data": r"""\{["']|\[["']|\bNone\)|\bTrue\b|\bFalse\b(?! clue)""",
    "an id": r"\b(force|unit|pilot|track|war|fleet|ship)[@-]\d|\b[Tt]he id\b",
    "a name from the code": r"\b[a-z]+_[a-z_]+\b(?!\.txt)|\b(chaos|conflict|fleet|skirmish)\.[a-z]",
    "a flag": r"(?<!\w)--[a-z]",
}
NOT_PAGES = re.compile(r"backup|export|\.(csv|xlsx|mul|zip)|/seat@")


def sentences(page):
    """What can be read before a working is tapped open. Formulas, paths and what is typed are left out."""
    text = re.sub(r'(?s)(<details class="working">.*?</summary>).*?</details>', r"\1", page.text)
    text = re.sub(r'(?s)<(svg|code|textarea|head)\b.*?</\1>|<span class="path">.*?</span>', "", text)
    return [" ".join(html.unescape(it).split()) for it in re.split(r"<[^>]*>", text) if it.strip()]


def walk(client, *starts):
    """One page of each kind that links lead to, and each form that a button opens."""
    waiting, met = list(starts), set()
    while waiting:
        address = re.sub(r"^/c/[^/]+(/(?!seat)\w+@[^/]+)*", "", waiting.pop())
        kind = re.sub(r"[\d.]+|&.*|=.*", "", address)
        if kind in met or NOT_PAGES.search(address):
            continue
        met.add(kind)
        page = client.get(address)
        if "text/html" not in page.headers["content-type"]:
            continue
        yield address, page
        waiting += map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page.text))
        for form in page.html.forms:
            if form["action"] not in met and any(it.get("value") == "open" for _, it in form["buttons"]):
                met.add(form["action"])
                yield form["action"], client.post(form["action"], data=form["fields"] | {"_step": "open"})


def faults_in(pages, patterns, folder):
    return "\n".join(
        {
            f"{fault} at {address}: {sentence[:120]}"
            for address, page in pages
            for sentence in sentences(page)
            for fault, pattern in patterns.items()
            if re.search(pattern, sentence.replace(str(folder), ""))
        }
    )


@pytest.mark.parametrize("seat", ["GM", "Command lance"])
def test_the_demo_speaks_a_hobbyists_words(demo, client, seat, site):
    pages = list(walk(client(seat), "/"))
    assert len(pages) > 25
    assert faults_in(pages, NOBODYS_WORDS, site.folder) == ""


@pytest.mark.parametrize("game", ["chaos", "conflict", "fleet", "skirmish"])
def test_the_first_releases_entries_are_shown_in_todays_words(site, gm, game):
    saved = RELEASES / "1.0.0" / "campaigns" / f"{game}.warchest"
    last = site.open(shutil.copy(saved, site.folder / "old.warchest")).head()
    addresses = ["/", *(f"/journal?upto={entry}" for entry in range(last, 0, -20))]
    assert faults_in(((it, gm.get(it)) for it in addresses), NOBODYS_WORDS, site.folder) == ""


def test_a_pack_with_no_xp_edge_or_command_never_speaks_of_them(lancers, gm, site):
    pages = [it for it in walk(gm, "/") if not re.search("/start|/rules|/begin|opfor|skirmish", it[0])]
    assert any("/roster/pilot" in address for address, _ in pages)
    assert faults_in(pages, {"what it lacks": r"\bXP\b|\bEdge\b|^Command$"}, site.folder) == ""


def test_a_pack_that_has_them_shows_them(rolling, gm):
    [(_, pilot)] = (it for it in walk(gm, "/roster") if "/roster/pilot" in it[0])
    assert {"XP to spend", "Edge", "Command"} <= set(sentences(pilot))
    assert "XP" in sentences(gm.get("/roster"))


def test_a_prices_mark_is_a_tap_away_in_a_service_record(lancers, player):
    lancers.do(command("chaos.repair", unit="Anvil"))
    record = next(page for address, page in walk(player, "/roster") if "/roster/unit" in address)
    assert "Repaired Anvil (heavy damage): 300 SP" in sentences(record)
    assert "secondary" not in " ".join(sentences(record))
    assert "not seen in the book" in record.words


def test_a_cap_in_bv_is_a_whole_number(lancers, gm):
    """75% of the Atlas's 1,897 BV is 1,422.75, so a force of 1,422 fits and one of 1,423 does not."""
    lancers.do(command("chaos.track-add", track={"name": "Raid", "cost": 0, "deploy_percent": 75}))
    [track] = lancers.state(SYSTEMS["chaos"]).tracks
    for address in f"/briefing?track={track}", f"/print?track={track}":
        assert re.findall(r"1,42\d(?:\.\d+)?", gm.get(address).words)[0] == "1,422"
        assert "422.75" not in gm.get(address).text


@pytest.mark.parametrize("game", SYSTEMS.names)
def test_each_pack_is_described_in_a_sentence_where_it_is_chosen(gm, game):
    shown = sentences(gm.get(f"/start/new?game={game}"))
    for pack in map(SYSTEMS[game].load_pack, SYSTEMS[game].packs):
        assert re.fullmatch(r"[A-Z][^.]{40,160}\.", shown[shown.index(pack.title) + 1])


def test_the_start_page_sets_each_editions_packs_under_a_sentence_about_it(gm):
    groups = re.findall(r'(?s)<fieldset class="picks packs"(.*?)</fieldset>', gm.get("/start/new").text)
    assert all("Choose this for" in it for it in groups)
    assert sorted(sorted(re.findall(r'value="(\w+)"', it)) for it in groups) == [
        ["chaos", "taharqa", "tukayyid"],
        ["draconis", "hinterlands", "mercenaries"],
    ]


@pytest.mark.parametrize(
    ("pack", "own", "foreign"),
    [
        ("chaos", ["Convert WP and SP", "Battle of Tukayyid"], ["Sign a contract", "Draconis"]),
        ("hinterlands", ["Sign a contract", "Draconis"], ["Convert WP and SP", "Battle of Tukayyid"]),
    ],
)
def test_only_the_campaigns_own_edition_is_offered(campaign, gm, pack, own, foreign):
    campaign.do(use_rules(pack), command("chaos.force-found", name="Lancers"))
    shown = gm.get("/do").words + gm.get("/rules/pack").words
    assert [it for it in own + foreign if it in shown] == own
    assert ("Reputation" in gm.get("/do/chaos.force-found").words) == (pack == "hinterlands")
