import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from hgrdsl.cli import main
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.loading import load_library, with_bundled

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HGRDSL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def library():
    return load_library(with_bundled([]), Report())


@pytest.fixture(scope="session")
def pool(library):
    return library.pool


@pytest.fixture
def hgrc():
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def pytest_addoption(parser):
    parser.addoption("--bless", action="store_true", help="rewrite the generated files")
