"""Whatever is typed in a form, it is answered in a person's words."""

import html
import re

import pytest

from tests.web.test_access import crawl
from warchest import BadInput, command, command_models
from warchest.systems.chaos import SYSTEM
from warchest.web.errors import for_a_page

RAW = re.compile(r"valid (integer|string)|\['|\w\[\d+\]|[a-z]\.[a-z]|[a-z]_[a-z]|Input should| --[a-z]|`|@\d")
# These leave the campaign, or take the keys of a pack's file, which their answers then name.
OTHERS = ("/start", "/catalogue/", "/rules/figure", "/retcon/rules")


def complaints(answer):
    found = re.findall(r'class="(?:problem|notice bad)"[^>]*>(.*?)</(?:p|div)>', answer.text, re.S)
    return [" ".join(html.unescape(re.sub("<[^>]+>", " ", it)).split()) for it in found]


def typed_forms(pages):
    """One of each kind of form that has something to type, with the names of those fields."""
    forms = {}
    for page in (it for it in pages if hasattr(it, "html")):
        texts = set(re.findall(r'<(?:input type="text"|textarea)[^>]*? name="([^"]+)"', page.text))
        for form in page.html.forms:
            action, typed = form["action"], texts & set(form["fields"])
            if typed and "_once" in form["fields"] and not any(it in action for it in OTHERS):
                kind = re.sub(r"(@|%40)[^/ ]*|\d+", "", " ".join([action, *sorted(typed)]))
                forms.setdefault(kind, (action, form["fields"], typed))
    return forms.values()


def test_no_form_answers_in_pythons_words(demo, gm):
    orders = [gm.get(f"/do/{kind}") for kind in command_models() if kind != "rules.adopt"]
    told = set()
    for action, fields, typed in typed_forms([*crawl(gm).values(), *orders]):
        for wrong in "", "zz z", "-7":
            answer = gm.post(action, data=fields | dict.fromkeys(typed, wrong), follow_redirects=False)
            assert answer.status_code < 500, action
            told.update(complaints(answer))
    assert {"This is needed", 'Should be a whole number, not "zz z"'} <= told
    assert sorted(filter(RAW.search, told)) == []


def test_a_line_of_a_composition_is_refused_beside_its_field(company, gm):
    company.do(command("chaos.track-prepare", track="Depot Raid"))
    refused = gm.press("/briefing", "Roll the OpFor", {"slots": "2 heavy mechs, 1 light tank"})
    assert refused.problems == {
        "slots": 'Should be mech, vehicle, fighter, protomech, battle-armor or infantry, not "tank"'
    }
    assert 'value="2 heavy mechs, 1 light tank"' in refused.text


@pytest.mark.parametrize("typed", ["0.6", "60", "60%"])
def test_a_chance_means_what_the_help_says(company, gm, typed):
    gm.press("/odds", "Save the assumptions", {"victory": typed, "cushion": "1,500"})
    edited = {it.key: it.value for it in company.assume() if it.source == "edited"}
    assert edited == {"victory": 0.6, "cushion": 1500}


def test_a_sum_is_taken_as_a_page_or_a_phone_writes_it(lancers, gm):
    for wp in "1,500", "–100":
        gm.press(gm.press("/do/chaos.adjust", "Preview", {"wp": wp, "why": "Luck"}), "Confirm")
    [force] = lancers.state(SYSTEM).forces.values()
    assert force.wp == 2400


def test_a_page_names_neither_the_command_nor_a_fields_path():
    with pytest.raises(BadInput) as refusal:
        command("skirmish.shoot", figure="Ash", target="Rex", modifier="two")
    assert for_a_page(refusal.value) == 'Modifier should be a whole number, not "two".'


def test_a_design_typed_in_part_is_asked_only_for_what_it_lacks(lancers, gm):
    typed = {"design": "Zed", "design.tons": "50", "design.cost": "4,000,000"}
    assert gm.press("/do/chaos.unit-add", "Preview", typed).problems == {"design.bv": "This is needed"}
