"""Decides which column plays which role."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.wording import listed, shown

NO_COLUMN = "none"
LABELS = ("name", "category")
# RecBole writes a type behind each name.
TYPE_SUFFIX = re.compile(r":(token|float)(_seq)?$")

# Groups of usual names, best first. Two columns in the same group leave doubt.
Names = tuple[Container[str], ...]


@dataclass(frozen=True)
class Like:
    """The names that fit a pattern."""

    pattern: str

    def __contains__(self, name: object) -> bool:
        return re.fullmatch(self.pattern, str(name)) is not None


def _names(stems: str, endings: str = "", bare: bool = False) -> frozenset[str]:
    joined = {stem + ending for stem in stems.split() for ending in endings.split()}
    return frozenset(joined | set(stems.split()) if bare or not endings else joined)


USERS = "user customer cust client member subscriber visitor shopper buyer reader listener viewer reviewer"
ITEMS = "item product prod article movie film book song track game video content course recipe anime"
ID_ENDINGS = "id ids no nr num number code key uuid idx index ref"
USER: Names = (
    # Beside this column, the plain customer id is a new one for each order.
    _names(USERS, "uniqueid"),
    _names(USERS, ID_ENDINGS) | _names("uid"),
    _names(USERS, "s pseudoid", bare=True),
    _names("account person player student household profile patron", ID_ENDINGS, bare=True),
    _names(USERS, "name email") | _names("email"),
)
ITEM_IDS: Names = (
    _names(f"{ITEMS} stock sku", ID_ENDINGS) | _names("sku productsku itemsku lineitemsku iid asin isbn"),
    _names(ITEMS, "s", bare=True),
    _names("artist album show business venue place location listing post title", ID_ENDINGS)
    | _names("ean upc gtin barcode"),
)
ITEM_NAMES = _names(f"{ITEMS} lineitem", "name title")
ITEM: Names = (*ITEM_IDS, ITEM_NAMES | _names("title artist"))
ACTS = "(order|purchase|sale|transaction|txn|invoice|event|interaction|click|view|visit|checkout|checkin|watch|play)"
TIME: Names = (
    _names("timestamp datetime ts unixtime unixreviewtime epoch timestampms timestamputc firsttime")
    | _names("event invoice order purchase transaction review visit", "date time timestamp datetime ts")
    | _names("ordered purchased rated viewed watched played occurred clicked", "at on"),
    _names("rating", "date time timestamp datetime ts"),
    _names("date tdat"),
    _names("time"),
    _names("created createdat createdon createddate day when"),
    Like(f".*{ACTS}(e?d|s)?(date|time(stamp|utc)|dt|ts)(time|utc|local|ms)?|(date|timestamp)(of)?{ACTS}(e?d)?"),
)
RATING: Names = (_names("rating ratings stars starrating userrating bookrating"), _names("score overall"))
QUANTITY: Names = (_names("quantity qty units orderquantity quantityordered qtyordered lineitemquantity"),)
EVENT: Names = (_names("event action interaction behavior behaviour activity", "type name", bare=True),)
NAME: Names = (ITEM_NAMES, _names("title"), _names(ITEMS, "description") | _names("description"))
CATEGORY: Names = (
    _names("category categories categoryname productcategory itemcategory"),
    _names("genre genres"),
    _names("department categorycode"),
)


@dataclass(frozen=True)
class Role:
    name: str
    flag: str
    usual: Names
    given: str | None = None
    required: bool = False
    # Whether the input may lack the column that was named, or leave a label in doubt.
    may_lack: bool = False

    def candidates(self, header: Sequence[str], taken: Iterable[int] = ()) -> list[int]:
        """The places of the columns that fit best."""
        if self.given is not None:
            if self.given.lower() == NO_COLUMN and not self.required:
                return []
            exact = [place for place, column in enumerate(header) if column == self.given]
            return exact or [place for place, column in enumerate(header) if key(column) == key(self.given)]
        free = {place: key(column) for place, column in enumerate(header) if place not in taken}
        groups = ([place for place in free if free[place] in names] for names in self.usual)
        return next(filter(None, groups), [])


def key(column: str) -> str:
    """A name without its case, spacing and punctuation."""
    plain = TYPE_SUFFIX.sub("", unicodedata.normalize("NFKC", column).strip()).casefold()
    return "".join(filter(str.isalnum, plain)) or plain


def log_roles(reading: Reading) -> list[Role]:
    roles = [
        Role("user", "--user", USER, reading.user, required=True),
        Role("item", "--item", ITEM, reading.item, required=True),
        Role("time", "--time", TIME, reading.time),
        Role("rating", "--rating", RATING, reading.rating),
        Role("quantity", "--quantity", QUANTITY, reading.quantity),
    ]
    if reading.event_weights:
        roles.append(Role("event", "--event", (*EVENT, _names("type")), reading.event, required=True))
    elif reading.event:
        roles.append(Role("event", "--event", (), reading.event))
    for name, usual, given in (
        ("name", NAME, reading.item_name),
        ("category", CATEGORY, reading.item_category),
    ):
        for_catalogue = reading.items is not None and str(given).lower() != NO_COLUMN
        roles.append(Role(name, f"--item-{name}", usual, None if for_catalogue else given, may_lack=for_catalogue))
    return roles


def catalogue_roles(reading: Reading, log_item: str) -> list[Role]:
    ids = (frozenset({key(log_item)}), *ITEM_IDS[:1], _names("id code"), *ITEM[1:])
    return [
        Role("item", "--items-id", ids, reading.items_id, required=True),
        Role("name", "--item-name", (*NAME[:2], _names("name label"), *NAME[2:]), reading.item_name),
        Role("category", "--item-category", CATEGORY, reading.item_category),
    ]


def recognised(header: Sequence[str], roles: Sequence[Role]) -> int:
    """How many of the required roles a line names."""
    return len({place for role in roles if role.required for place in role.candidates(header)[:1]})


def choose(label: str, header: Sequence[str], roles: Sequence[Role]) -> dict[str, int]:
    """The place of each role's column. Named columns are set aside before any is recognised."""
    chosen: dict[str, int] = {}
    for role in sorted(roles, key=lambda role: role.given is None):
        places = role.candidates(header, chosen.values())
        if len(places) > 1 and role.may_lack and role.name in LABELS:
            continue
        if len(places) > 1:
            way_out = f"Choose with {role.flag}" + ("" if role.required else f", or give {role.flag} none")
            if len({header[place] for place in places}) == 1:
                way_out = "Rename one of them"
            names = listed([header[place] for place in places])
            raise CfduckError(f"{label} has several columns that could be the {role.name}: {names}. {way_out}.")
        if places:
            for other, place in chosen.items():
                if place == places[0] and role.name not in LABELS:
                    raise CfduckError(
                        f"{label}: the column {shown(header[place])} cannot be both the {other} and the "
                        f"{role.name}. Change {role.flag}."
                    )
            chosen[role.name] = places[0]
        elif role.required or (role.given and role.given.lower() != NO_COLUMN and not role.may_lack):
            missing = f"{role.name} column with a usual name" if role.given is None else f"column {shown(role.given)}"
            raise CfduckError(f"{label} has no {missing}. Choose with {role.flag} from: {listed(header)}.")
    return {role.name: chosen[role.name] for role in roles if role.name in chosen}
