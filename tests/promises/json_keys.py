"""The keys of a JSON answer, and their types, one promise to a line."""

TYPES = {
    dict: "an object",
    list: "an array",
    str: "a string",
    bool: "a boolean",
    int: "a number",
    float: "a number",
}
# Objects whose keys are data, such as names, by how their paths end. `*` stands for any of those keys.
KEYED_BY_DATA = (".votes", ".miniatures", ".skills", ".tactics", ".bids", ".figures[].needs")
PACK = ".pack"  # its keys are in file-keys.txt


def promises(title, value, path=""):
    """A null promises only its key, so that a later release may have a value to give."""
    yield f"{title} {path or '.'}"
    if value is not None:
        yield f"{title} {path or '.'} is {TYPES[type(value)]}"
    if isinstance(value, list):
        for item in value:
            yield from promises(title, item, f"{path}[]")
    elif isinstance(value, dict) and path != PACK:
        for key, item in value.items():
            yield from promises(title, item, f"{path}.{'*' if path.endswith(KEYED_BY_DATA) else key}")
