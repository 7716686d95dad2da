import logging

import pytest

from kingsite.logs import Formatter

SEED = "b986b916387dd6d0744f3be3d52bc597"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"no deal for '{SEED}'", SEED),
        (
            "violates a constraint\nDETAIL:  Failing row contains (ada, pbkdf2_sha256$1$x).",
            "pbkdf2",
        ),
        (f"syntax error\nLINE 1: ...{SEED[9:]}', 3)", SEED[9:]),
        (f"[type=missing, input_value={{'a': ...{SEED[9:]}'}}, input_type=dict]", SEED[9:]),
        ("cannot reach redis://:hunter2@cache:6379/0", "hunter2"),
        ("Authorization: Bearer hunter2", "hunter2"),
    ],
)
def test_secrets_are_hidden_in_messages_and_in_tracebacks(text, secret):
    error = ValueError(text)
    record = logging.makeLogRecord({"msg": text, "exc_info": (ValueError, error, None)})
    line = Formatter().format(record)
    assert secret not in line
    assert line.count(text[:8]) == 2
