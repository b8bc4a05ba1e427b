"""A parser says what it expected, where a person needs to hear what they typed."""

import json
import re

BACKSLASH = "a single backslash in text; write / in a path"


def json_mistake(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    at, cause = error.pos, error.msg.removesuffix(" at")
    if "escape" in cause:
        cause = BACKSLASH
    elif rest.startswith(("//", "/*", "#")):
        cause = "JSON has no comments; delete this one"
    elif (stray := before.endswith(",") and rest.startswith(("]", "}"))) or re.match(r",\s*[]}]", rest):
        at, cause = len(before) - 1 if stray else at, "a trailing comma; delete it"
    elif pasted := _pasted(rest):
        cause = pasted
    elif before.endswith(",") and rest.startswith(","):
        cause = "one comma too many"
    elif not rest.strip():
        cause = "it ends too soon; a closing bracket is missing" if before else "it is empty"
    elif "',' delimiter" in cause and rest.startswith(("{", "[", '"')):
        at, cause = len(before), "a comma is missing"
    place = json.JSONDecodeError(cause, error.doc, at)
    return f"line {place.lineno} column {place.colno}: {cause}"


def toml_mistake(error: Exception, text: str) -> str:
    if place := re.search(r"\(at line (\d+), column (\d+)\)", str(error)):
        line = text.split("\n")[int(place[1]) - 1]
        is_escape = "\\" in line and re.search("Unescaped|hex value", str(error))
        if cause := BACKSLASH if is_escape else _pasted(line[int(place[2]) - 1 :]):
            return f"{cause} {place[0]}"
    return str(error)


def _pasted(rest: str) -> str:
    """What a web page or a word processor leaves in text that is copied from it."""
    if rest.startswith("```"):
        return "a Markdown fence; delete the lines with ```"
    if rest.startswith(tuple("'‘’“”„«")):
        return 'text goes in straight double quotes, as in "box"'
    if rest.startswith(tuple("\xa0\u202f\u200b\u3000")):
        return "a no-break or other special space; type a plain one"
    return ""
