import pytest
from hypothesis import HealthCheck, settings

import cfduck

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """The demo's database. Tests only read it."""
    return cfduck.demo(db=tmp_path_factory.mktemp("study") / "demo.duckdb")
