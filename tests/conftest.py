import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from hgrdsl.cli import main
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.library import compile_library, gather_sources

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def library():
    return compile_library(gather_sources([], bundled=True)[0], Report())


@pytest.fixture(scope="session")
def pool(library):
    return library.pool


@pytest.fixture
def hgrc():
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def pytest_addoption(parser):
    parser.addoption("--bless", action="store_true", help="rewrite the expected diagnostics")
