#!/usr/bin/env python
"""The `kingsite` command, for a checkout."""

from kingsite.cli import main

if __name__ == "__main__":
    main()
