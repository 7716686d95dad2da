"""axe-core, run on a page as it stands."""

from pathlib import Path

from tests.support.programs import MissingProgram

_SCRIPT = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def violations(page):
    """The rule and the element of each violation of WCAG 2.2 AA."""
    if not _SCRIPT.exists():
        raise MissingProgram("axe-core is missing: npm ci")
    if not page.evaluate("'axe' in window"):
        # Unlike a script element, this is not subject to the content security policy.
        page.evaluate(_SCRIPT.read_text(encoding="utf-8"))
    options = {"runOnly": _WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
