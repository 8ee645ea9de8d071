"""An activity's inputs as the query of an address, and back."""

from urllib.parse import parse_qsl, urlencode

from pycore.engine.activity import Activity
from pycore.engine.state import Origin, State
from pycore.forms.inputs import EXAMPLE_ORIGIN, ORIGIN_KEY
from pycore.text.wording import listed

VERSION = "1"
# A link that the page writes starts with the version and ends with this, so a cut one shows.
# One typed by hand needs neither.
END = "end"
UNKNOWN_KEYS_NAMED = 5
KNOWN_KEYS_NAMED = 16


def link_query[Memory](activity: Activity[Memory], state: State[Memory]) -> str:
    texts = {"v": VERSION} | activity.link_texts(state.typed)
    return f"{urlencode(texts, errors='replace')}&{END}"


def opened[Memory](activity: Activity[Memory], state: State[Memory], query: str) -> State[Memory]:
    """A link means the same to everyone: what it leaves out takes its default."""
    asked, notices = _read(query)
    known, name = activity.form.inputs, asked.pop(ORIGIN_KEY, "")[:200]
    counts = {key: text for key, text in asked.items() if key in known}
    if unknown := [f"“{key[:40]}”" for key in asked if key not in known]:
        keys = ", ".join([*known][:KNOWN_KEYS_NAMED])
        more = ", …" if len(known) > KNOWN_KEYS_NAMED else "."
        notices.append(
            f"The link sets {listed(unknown[:UNKNOWN_KEYS_NAMED])}, which this step does not have. "
            + (f"Its settings are: {keys}{more}" if known else "A link cannot set answers.")
        )
    typed = activity.form.defaults | counts
    return state._replace(
        typed=typed,
        memory=state.memory if typed == state.typed else activity.first_memory,
        origin=Origin(name, name.startswith(EXAMPLE_ORIGIN), counts) if name and counts else None,
        pinned="",
        notices=tuple(notices),
    )


def _read(query: str) -> tuple[dict[str, str], list[str]]:
    # Pasted into a web page and out again, a link can keep the page's spelling of its ampersands.
    pairs = parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True)
    asked: dict[str, str] = {}
    notices: list[str] = []
    for key, text in ((key.strip().lower(), text) for key, text in pairs):
        if asked.setdefault(key, text) != text and not notices:
            notices.append(f"The link sets “{key[:40]}” twice. Its first value is used.")
    version = asked.pop("v", None)
    # A sentence's full stop or bracket often ends up in a link.
    ends = [key for key in asked if key.rstrip(".,;:!)]>") == END]
    for key in ends:
        del asked[key]
    if version not in (None, VERSION):
        return {}, [
            f"The link is in format “{version[:10]}”, and this lesson reads format {VERSION}. "
            "So these are the starting settings. Ask for a new link, or a newer copy of the lesson."
        ]
    if version and not ends:
        place = f"at “{asked.popitem()[0][:40]}”" if asked else "at its start"
        notices.append(
            f"The link was cut short {place}. From there on, the starting settings are used. "
            "Ask for the whole link."
        )
    return asked, notices
