"""Writes the recommendations to a file."""

from contextlib import ExitStack
from pathlib import Path

from cfduck.errors import CfduckError
from cfduck.query.questions import require_model
from cfduck.query.spreadsheet import guarded
from cfduck.runtime.engine import Engine
from cfduck.runtime.files import drafted, require_folder

RECOMMENDATIONS = "SELECT * FROM cf.recommendations"
# Excel reads a CSV as UTF-8 only behind a byte order mark.
BYTE_ORDER_MARK = "\ufeff"


def export_recommendations(engine: Engine, db: Path, path: Path, *, overwrite: bool, plain: bool) -> None:
    kind = path.suffix.lower()
    if kind not in (".csv", ".parquet"):
        raise CfduckError(f"Cannot tell the format of {path.name!r}. End its name in .csv or .parquet.")
    require_model(engine)
    require_folder(path)
    (run,) = engine.execute("SELECT input FROM cf.run")
    if path.exists() and (path.name in run["input"] or path.samefile(db)):
        raise CfduckError(f"{path.name!r} is an input, so it is left alone. Give another name.")
    if path.exists() and not overwrite:
        raise CfduckError(f"{path.name!r} exists, so it is left alone. Give another name, or --overwrite.")

    def write(draft: Path) -> None:
        if kind == ".parquet":
            sql, options = RECOMMENDATIONS, "FORMAT parquet"
        elif plain:
            sql, options = RECOMMENDATIONS, "FORMAT csv"
        else:
            sql = guarded(engine, RECOMMENDATIONS)
            options = "FORMAT csv, HEADER false, PREFIX $header, SUFFIX E'\\n'"
        header = BYTE_ORDER_MARK + ",".join(engine.columns("cf.recommendations")) + "\n"
        engine.execute(f"COPY ({sql}) TO $file ({options})", file=str(draft), header=header)

    with ExitStack() as cleanup:
        drafted(path, write, cleanup)()
