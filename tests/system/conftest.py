"""Real servers, started once for all the tests that ask for them."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from testbed import Bed
from testbed.bed import PARTS


@pytest.fixture(scope="session")
def bed() -> Iterator[Bed]:
    """The test bed with no server running."""
    if os.geteuid() != 0:
        pytest.skip("the real servers need root")
    # pytest's own folders are closed to the servers' accounts.
    top = Path(tempfile.mkdtemp(prefix="goband-bed-", dir="/tmp"))
    try:
        yield Bed(top)
    finally:
        shutil.rmtree(top)


def running(bed: Bed, part: str) -> Iterator[Bed]:
    bed.start(*PARTS[part])
    yield bed
    bed.stop(*PARTS[part])


@pytest.fixture(scope="session")
def news_bed(bed: Bed) -> Iterator[Bed]:
    """With INN running.  `new_group()` gives a test a newsgroup of its own."""
    yield from running(bed, "news")


@pytest.fixture(scope="session")
def mail_bed(bed: Bed) -> Iterator[Bed]:
    """With Postfix and Dovecot running.  `empty_mailboxes()` clears what earlier tests left."""
    yield from running(bed, "mail")
