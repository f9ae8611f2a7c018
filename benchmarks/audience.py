"""A campaign on the retail log: audiences against the most active customers, the reasons, and a filtered mailing."""

import time
from statistics import mean

import datasets
import duckdb
from bench import stored
from measure import Result, show
from next_month import CUTS
from scoring import Month

import cfduck

SETTING = ("--methods", "user", "--k", 100, "--trend", 7)
AUDIENCE = 100
FEWEST_BUYERS = 10
MOST_ACTIVE = f"""
    SELECT user_id FROM owned GROUP BY user_id HAVING NOT bool_or(item_id = ?)
    ORDER BY count(*) DESC, user_id LIMIT {AUDIENCE}"""
# The log has no categories. A description's last word, such as BAG or MUG, stands in.
CATALOGUE = """
    SELECT trim(StockCode) AS item_id, regexp_extract(trim(max(Description)), '\\w+$') AS category
    FROM read_csv($log, all_varchar = true) GROUP BY ALL"""
REASONED = "SELECT avg((because_item_id IS NOT NULL)::INTEGER) FROM cf.recommendations WHERE source != 'fallback'"


def campaign(bench):
    shares = [_audiences(bench, cut) for cut in CUTS["retail"]]
    own, rival = (Result(figure=mean(side)) for side in zip(*shares, strict=True))
    show(f"retail, mean of {len(shares)} cuts: `audience`", own, "most active customers", rival)
    _mailing(bench)


def _audiences(bench, cut):
    """Over the known products with enough new buyers in the next 28 days, the share of an audience who bought."""
    work, month = f"retail before {cut}: `audience`", Month(datasets.purchases(bench, "retail"), cut).connection
    db = bench.cfduck(work, "fit", datasets.lines_before(bench, "retail", cut), *SETTING).db
    bought = f"""
        SELECT item_id, list(user_id) FROM wanted SEMI JOIN owned USING (item_id)
        GROUP BY item_id HAVING count(*) >= {FEWEST_BUYERS}"""
    products = month.execute(bought).fetchall()

    def share(connection, query):
        audiences = ((connection.execute(query, [item]).fetchall(), set(buyers)) for item, buyers in products)
        return mean(sum(user in buyers for (user,) in users) / AUDIENCE for users, buyers in audiences)

    with duckdb.connect(db, read_only=True) as connection:
        own = share(connection, f"SELECT user_id FROM cf.audience(?, top := {AUDIENCE})")
    rival = share(month, MOST_ACTIVE)
    show(work, Result(figure=own), "most active customers", Result(figure=rival), f"{len(products):,} products")
    return own, rival


def _mailing(bench):
    """Four fifths of the products are in stock, the stored lists were sent, and a category is capped at two."""
    log, folder = datasets.log(bench, "retail"), bench.folder
    catalogue = datasets.written(folder / "retail-catalogue.csv", CATALOGUE, log=str(log))
    in_stock = "SELECT item_id FROM read_csv($items, all_varchar = true) WHERE md5_number(item_id) % 5 != 0"
    stock = datasets.written(folder / "retail-stock.csv", in_stock, items=str(catalogue))
    db = bench.cfduck("retail: mailing", "fit", log, "--items", catalogue, *SETTING).db
    filters = {"allow_file": stock, "exclude": cfduck.export(db, folder / "retail-sent.csv", overwrite=True)}

    def measure():
        started = time.perf_counter()
        cfduck.export(db, folder / "retail-mailing.csv", overwrite=True, max_per_category=2, **filters)
        return Result(time.perf_counter() - started)

    (lists,) = stored(db, "SELECT seconds['making lists'] FROM cf.run")
    show("retail: a filtered mailing, files included", bench.typical(measure), "the fit's lists", Result(lists))
    show("retail: personal places with a reason", Result(figure=stored(db, REASONED)[0]))
