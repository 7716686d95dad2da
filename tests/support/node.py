"""Calls the site's scripts in Node. The benchmarks use this too."""

import json
import subprocess
from pathlib import Path

from tests.support.programs import find

_SCRIPTS = Path(__file__).parents[2] / "frontend/static/js"
_PROGRAM = """
import {{ json }} from "node:stream/consumers";
{script}
process.stdout.write(JSON.stringify((await json(process.stdin)).map((input) => run(input))));
"""


def map_in_node(script, inputs):
    """What the script's function `run` gives for each input. It imports from `static/js/`."""
    node = find("node", package="nodejs npm")
    command = [node, "--input-type=module", "--eval", _PROGRAM.format(script=script)]
    sent = json.dumps(inputs)
    done = subprocess.run(command, input=sent, cwd=_SCRIPTS, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)
