"""Ranking designs against what has been typed so far."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import NamedTuple

from warchest.catalog.listings import Listings
from warchest.catalog.spellings import loose_words

_WORDS_IN_A_SEARCH = 12
_LIKENESS = 70  # out of 100, for a misspelt word


class _Entry(NamedTuple):
    key: str
    spaced: str  # " mad cat timber wolf prime "
    joined: str  # "madcattimberwolfprime", so that "madcat" and "as7d" are found


class Index:
    def __init__(self, listings: Listings, well_known: Collection[str]) -> None:
        famous = {listings[key].chassis for key in well_known}

        def standing(key: str) -> tuple[object, ...]:
            chassis = listings[key].chassis
            return chassis not in famous, chassis.casefold(), key not in well_known, key

        words = {key: loose_words(key) for key in sorted(listings, key=standing)}
        self._entries = [_Entry(key, f" {' '.join(its)} ", "".join(its)) for key, its in words.items()]
        self._vocabulary = sorted({word for its in words.values() for word in its})

    def search(self, text: str, limit: int, wanted: Callable[[str], bool]) -> list[str]:
        """Keys of names that hold every word typed, best first; failing that, with misspellings mended."""
        words = loose_words(text)[:_WORDS_IN_A_SEARCH]
        if text.strip() and not words:
            return []
        found = list(islice(filter(wanted, self._ranked(words)), limit))
        return found or list(islice(filter(wanted, self._ranked(self._respelt(words))), limit))

    def suggestions(self, text: str, limit: int) -> list[str]:
        """Keys of names like `text`, which may have a word too many or a wrong model."""
        from rapidfuzz import fuzz, process

        words = loose_words(text)[:_WORDS_IN_A_SEARCH]
        if not words or (found := list(islice(self._ranked(words), limit))):
            return found if words else []
        pool = self._entries
        for word in sorted(self._respelt(words), key=lambda word: (not word.isalpha(), -len(word))):
            pool = [entry for entry in pool if f" {word} " in entry.spaced] or pool
        spaced = [entry.spaced for entry in pool]
        cutoff = 0 if len(pool) < len(self._entries) else _LIKENESS
        alike = process.extract(
            " ".join(words), spaced, scorer=fuzz.token_sort_ratio, limit=limit, score_cutoff=cutoff
        )
        return [pool[index].key for _name, _score, index in alike]

    def _ranked(self, words: list[str]) -> Iterator[str]:
        hits = self._entries
        for word in sorted(words, key=len, reverse=True):
            hits = [entry for entry in hits if word in entry.joined]
        joined, opening = "".join(words), f" {words[0]}" if words else ""
        starts, wholes = [f" {word}" for word in words], [f" {word} " for word in words]

        def rank(entry: _Entry) -> tuple[int, ...]:
            begun = sum(start in entry.spaced for start in starts)
            if entry.joined.startswith(joined):
                begun = len(words)
            return (
                entry.joined != joined,
                -begun,
                not entry.spaced.startswith(opening),
                -sum(whole in entry.spaced for whole in wholes),
            )

        return (entry.key for entry in sorted(hits, key=rank))

    def _respelt(self, words: list[str]) -> list[str]:
        from rapidfuzz import fuzz, process

        def respelt(word: str) -> str:
            if any(word in known for known in self._vocabulary):
                return word
            best = process.extractOne(word, self._vocabulary, scorer=fuzz.ratio, score_cutoff=_LIKENESS)
            return best[0] if best else word

        return [respelt(word) for word in words]
