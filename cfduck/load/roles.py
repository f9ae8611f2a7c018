"""The roles that a column can play, and their usual names."""

import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass

from cfduck.config.reading import Reading

NO_COLUMN = "none"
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
USER_IDS: Names = (
    # Beside this column, the plain customer id is a new one for each order.
    _names(USERS, "uniqueid"),
    _names(USERS, ID_ENDINGS) | _names("uid"),
    _names(USERS, "s pseudoid", bare=True),
    _names("account person player student household profile patron", ID_ENDINGS, bare=True),
)
USER_NAMES = _names(USERS, "name email") | _names("email")
ORDERS = "order invoice basket receipt transaction cart checkout"
ORDER: Names = (
    _names("order invoice basket receipt", "id no nr num code key uuid ref") | _names("invoicenumber receiptnumber"),
    _names(ORDERS, ID_ENDINGS),
    _names("order invoice basket receipt transaction"),
)
ITEM_IDS: Names = (
    _names(f"{ITEMS} stock sku", ID_ENDINGS) | _names("sku productsku itemsku lineitemsku iid asin isbn"),
    _names(ITEMS, "s", bare=True),
    _names("artist album show business venue place location listing post title", ID_ENDINGS)
    | _names("ean upc gtin barcode"),
)
ITEM_NAMES = _names(f"{ITEMS} lineitem", "name title")
ITEM_WORDS: Names = (ITEM_NAMES | _names("title artist"), _names(ITEMS, "description"))
ITEM: Names = (*ITEM_IDS, *ITEM_WORDS)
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
VALUE: Names = (
    _names("revenue salesvalue salesamount netsales totalprice")
    | _names("line item lineitem", "total value amount revenue"),
    _names("unitprice priceeach itemprice productprice lineitemprice"),
    _names("sales amount"),
    _names("price"),
    _names("value"),
)
COUNT: Names = (
    _names("count plays listens hours playtime hoursplayed timesplayed frequency")
    | _names("play listen view click purchase visit watch", "count counts"),
    _names("views clicks visits minutes msplayed"),
)
POSITION: Names = (_names("position sequence seq seqno sequencenumber step"), _names("ordernumber ordernum"))
EVENT: Names = (_names("event action interaction behavior behaviour activity", "type name", bare=True),)
NAME: Names = (ITEM_NAMES, _names("title"), _names(ITEMS, "description") | _names("description"))
CATEGORY: Names = (
    _names("category categories categoryname productcategory itemcategory"),
    _names("genre genres"),
    _names("department categorycode"),
)


NUMBERS = ("rating", "quantity", "value", "count", "position")
ROLES = ("user", "item", "time", "clock", *NUMBERS, "order", "event", "segment", "name", "category")
# The column that holds the cells of a wide table, once it is a log.
CELL = "cell"


@dataclass(frozen=True)
class Role:
    name: str
    usual: Names
    given: str | None = None
    required: bool = False
    # Whether the input may lack the column that was named.
    may_lack: bool = False
    # Whether a column that merely has a usual name is passed over where it is in doubt or cannot be read.
    is_extra: bool = False
    other_flag: str | None = None

    @property
    def flag(self) -> str:
        return self.other_flag or f"--{self.name}"

    @property
    def is_off(self) -> bool:
        return str(self.given).lower() == NO_COLUMN and self.given is not None and not self.required

    def groups(self, header: Sequence[str]) -> list[list[int]]:
        """The places of the columns whose names fit, in groups of equals, best first."""
        if self.is_off:
            return []
        keys = list(map(key, header))
        if self.given is None:
            found = [[place for place, name in enumerate(keys) if name in names] for names in self.usual]
        else:
            exact = [place for place, column in enumerate(header) if column == self.given]
            found = [exact or [place for place, name in enumerate(keys) if name == key(self.given)]]
        return list(filter(None, found))


def key(column: str) -> str:
    """A name without its case, spacing and punctuation."""
    plain = TYPE_SUFFIX.sub("", unicodedata.normalize("NFKC", column).strip()).casefold()
    return "".join(filter(str.isalnum, plain)) or plain


def kind(column: str) -> str:
    """What a column's name says that it holds. Ids of two kinds never mean the same thing."""
    kinds = {"orders": ORDER, "names": (USER_NAMES, *ITEM_WORDS), "ids": (*USER_IDS[:2], ITEM_IDS[0], ITEM_IDS[2])}
    return next((name for name, groups in kinds.items() if any(key(column) in names for names in groups)), "")


def is_unit_price(column: str) -> bool:
    return re.search("price|preis|prix|precio|unit", key(column)) is not None and "total" not in key(column)


def log_roles(reading: Reading) -> list[Role]:
    is_wide = reading.layout == "wide"
    events = (*EVENT, _names("type")) if reading.event_weights else EVENT
    counts = COUNT if reading.event_weights else (*COUNT, _names("weight"))
    roles = [
        # With no column of users, each order is one.
        Role("user", (*USER_IDS, USER_NAMES, *ORDER), None if reading.layout else reading.user, required=True),
        Role("item", ITEM, reading.item, required=True),
        Role("time", TIME, reading.time),
        Role("rating", RATING, reading.rating),
        Role("quantity", QUANTITY, reading.quantity),
        Role("event", events, reading.event, bool(reading.event_weights), is_extra=not reading.event_weights),
        Role("order", ORDER, reading.order, is_extra=True),
        Role("value", VALUE, reading.value, is_extra=True),
        Role("count", (frozenset({CELL}),) if is_wide else counts, reading.count, is_extra=True),
        Role("position", POSITION, reading.position, is_extra=True),
        Role("segment", (), reading.segment),
    ]
    for name, usual, given in ("name", NAME, reading.item_name), ("category", CATEGORY, reading.item_category):
        for_catalogue = reading.items is not None and str(given).lower() != NO_COLUMN
        named = None if for_catalogue else given
        roles.append(Role(name, usual, named, is_extra=for_catalogue, other_flag=f"--item-{name}"))
    return roles


def catalogue_roles(reading: Reading, log_item: str) -> list[Role]:
    ids = (frozenset({key(log_item)}), *ITEM_IDS[:1], _names("id code"), *ITEM[1:])
    return [
        Role("item", ids, reading.items_id, required=True, other_flag="--items-id"),
        Role("name", (*NAME[:2], _names("name label"), *NAME[2:]), reading.item_name, other_flag="--item-name"),
        Role("category", CATEGORY, reading.item_category, other_flag="--item-category"),
    ]


def recognised(header: Sequence[str], roles: Sequence[Role]) -> int:
    """How many of the required roles a line names."""
    return len({group[0] for role in roles if role.required for group in role.groups(header)[:1]})
