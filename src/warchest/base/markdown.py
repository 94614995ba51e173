"""People's Markdown as HTML that runs nothing and fetches nothing."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_LINKS = ("https://", "http://", "mailto:")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(_LINKS)


def _fit_into_a_page(state: StateCore) -> None:
    """Headings go below the page's own."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h5" if token.tag in ("h1", "h2") else "h6"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")


_MARKDOWN = _Markdown("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")
_MARKDOWN.core.ruler.push("fit_into_a_page", _fit_into_a_page)


def as_html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown))
