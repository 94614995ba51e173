"""What a request asks: its fields and files, where it came from, and what was wrong with it."""

import re
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request

from warchest.base.errors import Impossible, WarchestError
from warchest.base.files import Document
from warchest.base.memo import cached_property
from warchest.base.typed import as_whole_numeral
from warchest.journal import Viewer
from warchest.web.addresses import Place, is_choice
from warchest.web.admission import Admission
from warchest.web.errors import by_field, problems_at
from warchest.web.interim import Interim
from warchest.web.site import Site
from warchest.web.submissions import Turn

_PASSING = ("token", "told")  # in an address for one request only


class Asking:
    def __init__(self, request: Request, form: FormData | None = None) -> None:
        self.request = request
        self.form = form or FormData()
        self.site: Site = request.app.state.site
        self.viewer: Viewer = request.state.viewer
        self.admission: Admission = request.state.admission
        self.is_host: bool = self.admission.rank == "host"
        self.place: Place = request.state.place
        self.interim: Interim = self.site.interims["" if self.is_host else self.place.campaign]
        for name, value in *request.query_params.multi_items(), *self.form.multi_items():
            if isinstance(value, str) and is_choice(name, value):
                self.place = self.place.choosing(name, value)
        self.turn = Turn.read(request.headers.get("warchest-turn", ""))
        self.error: WarchestError | None = None
        self._in_posted_form = True
        self._placed: set[str] = set()

    def text(self, name: str, default: str = "") -> str:
        """A posted field, or else a part of the query."""
        value = self.form.get(name, self.request.query_params.get(name, default))
        return value if isinstance(value, str) else default

    def texts(self, name: str) -> list[str]:
        values = self.form.getlist(name) or self.request.query_params.getlist(name)
        return [value for value in values if isinstance(value, str)]

    def number(self, name: str, default: int | None = None) -> int | None:
        if not (text := self.text(name).strip()):
            return default
        if not re.fullmatch(r"[-+]?[0-9]{1,15}", text := as_whole_numeral(text)):
            raise Impossible(f'"{self.text(name)}" is not a whole number.', field=name)
        return int(text)

    def documents(self, name: str, *, required: bool = True) -> list[Document]:
        """The files uploaded in this field, now or before a preview."""
        documents = self.uploads.get(name)
        if not documents and (key := self.text(f"_upload.{name}")):
            documents = self.interim.uploads.get(self.viewer, key)
            required = True
        if not documents and required:
            raise Impossible("Choose a file.", field=name)
        return documents or []

    def keep_upload(self, name: str) -> tuple[str, list[Document]]:
        """The files in a refused form's field, and the key by which its next try can have them."""
        if (
            not self.is_refused
            or self.problem(name)
            or not (documents := self.documents(name, required=False))
        ):
            return "", []
        return self.interim.uploads.put(self.viewer, documents), documents

    @cached_property
    def uploads(self) -> dict[str, list[Document]]:
        uploads: dict[str, list[Document]] = {}
        for name, value in self.form.multi_items():
            if isinstance(value, UploadFile) and value.filename:
                base_name = re.split(r"[/\\]", value.filename)[-1]
                uploads.setdefault(name, []).append(Document(base_name, value.file.read()))
        return uploads

    @cached_property
    def once(self) -> str | None:
        """The form's one-time key. It covers what was sent, so a form changed and sent again still acts."""
        if not self.form.get("_once"):
            return None
        sent = [
            (name, it) if isinstance(it, str) else (name, it.filename, it.size)
            for name, it in self.form.multi_items()
        ]
        address = self.request.state.place.prefix, self.request.url.path, self.request.url.query
        return sha256(repr((self.viewer, self.turn, address, sent)).encode()).hexdigest()[:32]

    @cached_property
    def here(self) -> str:
        """The page that is being shown, or that this form came from."""
        if (back := self.text("_back")) and re.fullmatch(r"/(?![/\\])[^\x00-\x1f\\]*", back):
            return back
        if self.request.method != "GET":
            return "/"
        return with_query(f"{self.request.url.path}?{self.request.url.query}")

    @property
    def address(self) -> str:
        """Where to ask for this page again, as a browser's address bar should show it."""
        return self.place.link(with_query(self.here))

    def enter_form(self, action: str | None) -> None:
        """Of a page's forms, only the one that was refused shows what was typed."""
        self._in_posted_form = action is None or action.partition("?")[0] == self.request.url.path

    @property
    def is_refused(self) -> bool:
        return self.error is not None and self._in_posted_form

    def problem(self, name: str) -> str:
        """What is wrong with this field, which the page then need not say elsewhere."""
        if not (self.error and self._in_posted_form):
            return ""
        own = problems_at(self.error, name)
        self._placed.update(own)
        return " ".join(own.values())

    @property
    def is_explained(self) -> bool:
        return self.error is None or by_field(self.error).keys() <= self._placed

    def mark_explained(self) -> None:
        self._placed.update(by_field(self.error) if self.error else ())


def with_query(address: str, **more: str) -> str:
    address, mark, fragment = address.partition("#")
    path, _, query = address.partition("?")
    pairs = parse_qsl(query, keep_blank_values=True)
    kept = [pair for pair in pairs if pair[0] not in _PASSING and not is_choice(*pair)]
    query = urlencode([*kept, *more.items()])
    return f"{path}{'?' if query else ''}{query}{mark}{fragment}"
