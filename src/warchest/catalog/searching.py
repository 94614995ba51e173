"""Ranking designs against what has been typed so far."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import NamedTuple

from warchest.catalog.listings import Listings
from warchest.catalog.spellings import STANDARD, loose_words

_WORDS_IN_A_SEARCH = 12
_TELLING_LENGTH = 3  # a shorter word is in too many names to go by
_LIKENESS = 70  # out of 100, for a misspelling


class _Entry(NamedTuple):
    key: str
    spaced: str  # " mad cat timber wolf prime "
    joined: str  # "madcattimberwolfprime", so that "madcat" and "as7d" are found


class Index:
    def __init__(self, listings: Listings, well_known: Collection[str]) -> None:
        famous = {listings[key].chassis for key in well_known}

        def standing(key: str) -> tuple[object, ...]:
            """Among equal matches: the well known, and a plain model before `AS7-D (Danielle)`."""
            chassis, model = listings[key].chassis, listings[key].model.replace(STANDARD, "")
            special = "(" in model or "'" in model
            return key not in well_known, chassis not in famous, chassis.casefold(), special, model

        words = {key: loose_words(key) for key in sorted(listings, key=standing)}
        self._entries = [_Entry(key, f" {' '.join(its)} ", "".join(its)) for key, its in words.items()]
        self._vocabulary = sorted({word for its in words.values() for word in its})
        self._every_word = " ".join(self._vocabulary)

    def search(self, text: str, limit: int, wanted: Callable[[str], bool]) -> list[str]:
        """Keys of names that hold every word typed, best first; failing that, with misspellings mended."""
        words = loose_words(text)[:_WORDS_IN_A_SEARCH]
        if not words:
            every = (entry.key for entry in self._entries)
            return [] if text.strip() else list(islice(filter(wanted, every), limit))
        found = list(islice(filter(wanted, self._ranked(words)), limit))
        return found or list(islice(filter(wanted, self._ranked(self._respelt(words))), limit))

    def suggestions(self, text: str, limit: int) -> list[str]:
        """Keys of names like `text`, which may lack a word, have one too many, or have the wrong model."""
        words = loose_words(text)[:_WORDS_IN_A_SEARCH]
        if not words:
            return []
        openings = {f" {' '.join(words[:count])} " for count in range(1, len(words))}
        shorter = sorted((entry.key for entry in self._entries if entry.spaced in openings), key=len)
        keys = dict.fromkeys([*islice(self._ranked(words), limit), *shorter[-1:], *self._alike(words, limit)])
        return list(keys)[:limit]

    def _ranked(self, words: list[str]) -> Iterator[str]:
        hits = self._entries
        for word in sorted(words, key=len, reverse=True):
            hits = [entry for entry in hits if word in entry.joined]
        joined = "".join(words)
        starts = [f" {word}" for word in words]
        wholes = [f" {word} " for word in words if len(joined) >= _TELLING_LENGTH]

        def rank(entry: _Entry) -> int:
            """Lower is better. Words begun count most, then the name's own beginning, then whole words."""
            _key, spaced, its_joined = entry
            if its_joined.startswith(joined):
                score = 10_000 if its_joined == joined else 100 * len(words) + 50
            else:
                score = 20 if spaced.startswith(starts[0]) else 0
                for start in starts:
                    score += 100 * (start in spaced)
            for whole in wholes:
                score += whole in spaced
            return -score

        return (entry.key for entry in sorted(hits, key=rank))

    def _alike(self, words: list[str], limit: int) -> list[str]:
        """Among the names that share its telling words, if any do, those spelt most like it."""
        from rapidfuzz import fuzz, process

        pool = self._entries
        for word in sorted(self._respelt(words), key=len, reverse=True):
            if word.isalpha() and len(word) >= _TELLING_LENGTH:
                pool = [entry for entry in pool if f" {word} " in entry.spaced] or pool
        alike = process.extract(
            " ".join(words),
            [entry.spaced for entry in pool],
            scorer=fuzz.token_sort_ratio,
            limit=limit,
            score_cutoff=_LIKENESS if pool is self._entries else 0,
        )
        return [pool[index].key for _name, _score, index in alike]

    def _respelt(self, words: list[str]) -> list[str]:
        from rapidfuzz import fuzz, process

        def respelt(word: str) -> str:
            if word in self._every_word:
                return word
            best = process.extractOne(word, self._vocabulary, scorer=fuzz.ratio, score_cutoff=_LIKENESS)
            return best[0] if best else word

        return [respelt(word) for word in words]
