import shutil

import pytest

from tests.releases.outside import RELEASES, TODAY, Installation
from tests.support import stack


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of a recorded release."""
    return request.param


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Installs today's code, or other `code`, without data on "sqlite" or "postgres".

    With `migrated`, the database has today's tables already, which saves seconds.
    """

    def make(database, code=TODAY, *, migrated=False):
        url = ""
        if database == "postgres":
            url = stack.postgres().new_database(stack.prepared_postgres() if migrated else None)
        site = Installation(code, tmp_path_factory.mktemp("site"), url)
        if migrated and database == "sqlite":
            shutil.copy(stack.migrated_sqlite(), site.data)
        # Hashing them anew would take seconds.
        (site.data / "static").symlink_to(stack.FOLDER / "static")
        return site

    return make
