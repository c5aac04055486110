from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.host.hosted import Hosted


@pytest.fixture(scope="module")
def host():
    hosted = Hosted()
    yield hosted
    hosted.stop()


@pytest.fixture
def hosting():
    """Starts hosts with options of their own."""
    started = []

    def start(server=None, **options):
        started.append(Hosted(server, **options))
        return started[-1]

    yield start
    for hosted in started:
        hosted.stop()


@pytest.fixture
def meanwhile():
    """Runs a call on another thread, and gives its future."""
    with ThreadPoolExecutor(80) as threads:
        yield threads.submit
