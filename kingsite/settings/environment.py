"""The environment, read once for all parts of the settings."""

import os

from kingsite import config

configured = config.read(os.environ)
