"""Search as you type, in a real browser, when an answer comes after the hand has moved on."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

LOCUST, ATLAS = {"name": "Locust LCT-1V", "about": ""}, {"name": "Atlas AS7-D", "about": ""}

# Each search waits until the test answers it.
SLOW_SEARCH = """
const [realFetch, waiting] = [fetch, []];
window.fetch = (url, ...rest) =>
  String(url).includes("?q=") ? new Promise((reply) => waiting.push(reply)) : realFetch(url, ...rest);
window.answer = (found) => {
  waiting.shift()(Object.assign(new Response(), { json: async () => found }));
  return new Promise((done) => setTimeout(done));
};
"""


@pytest.fixture
def design(lancers, tab):
    """A field that shows the answer to its first letter, and waits for the answer to its second."""
    page = tab()
    page.add_init_script(SLOW_SEARCH)
    page.goto("/do/chaos.market-search")
    field = page.get_by_role("combobox", name="Design")
    field.press("l")
    answer(field, LOCUST, ATLAS)
    field.press("o")
    return field


def answer(field, *found):
    field.page.evaluate("(found) => answer(found)", list(found))


@pytest.mark.parametrize(
    "found", [[LOCUST], [ATLAS, LOCUST], [ATLAS], []], ids=["first", "moved", "gone", "none"]
)
def test_the_highlighted_design_is_chosen_whatever_comes_late(design, found):
    design.press("ArrowDown")
    answer(design, *found)
    expect(design.page.get_by_role("option", name="Locust LCT-1V", selected=True)).to_be_visible()
    design.press("Enter")
    expect(design).to_have_value("Locust LCT-1V")


def test_typing_on_lets_go_of_the_highlighted_design(design):
    design.press("ArrowDown")
    design.press("c")
    expect(design.page.get_by_role("listbox").get_by_role("option", selected=True)).to_have_count(0)
    assert design.get_attribute("aria-activedescendant") is None


def test_a_late_answer_does_not_take_a_design_from_under_the_pointer(design):
    page = design.page
    page.get_by_role("option", name="Locust LCT-1V").hover()
    page.mouse.down()
    answer(design, ATLAS)
    page.mouse.up()
    expect(design).to_have_value("Locust LCT-1V")


def test_a_late_answer_opens_no_list_under_a_field_that_was_left(design):
    answer(design)
    design.press("c")
    design.press("Tab")
    answer(design, LOCUST)
    expect(design.page.get_by_role("listbox")).to_have_count(0)
