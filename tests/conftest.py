import os
import random

import pytest
from hypothesis import HealthCheck, Phase, settings

from tabledice._rolls.sources import SYSTEM

_QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, max_examples=60, **_QUIET)
settings.register_profile("deep", derandomize=False, max_examples=2000, **_QUIET)
# A mutant needs only to fail, not to fail on the smallest example.
settings.register_profile(
    "mutation", settings.get_profile("seeded"), phases=[Phase.explicit, Phase.generate]
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def same_luck(request):
    """Gives a test the same unseeded dice, ids and keys on each run, unless the profile is deep."""
    if not settings().derandomize:
        yield
        return
    seeded, real, process = random.Random(request.node.nodeid), os.urandom, os.getpid()

    def urandom(size):
        # A forked worker would otherwise repeat its parent's bytes.
        return seeded.randbytes(size) if os.getpid() == process else real(size)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "urandom", urandom)
        patch.setattr(random, "_urandom", urandom)  # What the `secrets` module draws on.
        SYSTEM._words.clear()
        yield
