"""The examples in a release's user docs: how they are copied from there, and read again."""

import re

#: These pages are for those who change the code.
_NOT_FOR_USERS = {"architecture.md", "design.md", "performance.md", "testing.md"}
_BLOCK = r"^```(\w+)\n((?s:.*?))^```$"
#: A row of a table that begins with a route, a page's address, a message or a variable.
_ROW = r'^\| `(?:GET |POST |/|\{"type"|[A-Z]+_[A-Z_]+`).*$'
_COMMANDS = r"^\| command \|.*\n\|[-|]+\n((?:\|.*\n)+)"


def copy_from(docs):
    """The text of `examples.md`: each page's code blocks and rows, under the page's name."""
    parts = []
    for page in sorted(docs.glob("*.md")):
        text = page.read_text(encoding="utf-8")
        found = [match[0] for match in re.finditer(f"{_BLOCK}|{_ROW}", text, re.MULTILINE)]
        found += [rows.rstrip() for rows in re.findall(_COMMANDS, text, re.MULTILINE)]
        if found and page.name not in _NOT_FOR_USERS:
            parts.append("\n".join([f"## {page.name}", *found]) + "\n")
    return "\n".join(parts)


class Examples:
    def __init__(self, release):
        self._text = (release / "examples.md").read_text(encoding="utf-8")

    def blocks(self, start):
        """The code blocks whose text begins with `start`. There must be one."""
        blocks = (text for _, text in re.findall(_BLOCK, self._text, re.MULTILINE))
        found = [text for text in blocks if text.startswith(start)]
        assert found, start
        return found

    def rows(self, pattern):
        """The cells of each row that begins with `pattern`. There must be one."""
        found = re.findall(rf"^\| (`(?:{pattern}).*) \|$", self._text, re.MULTILINE)
        assert found, pattern
        return [row.split(" | ") for row in found]


def quoted(text):
    """What stands in backticks."""
    return re.findall(r"`(.+?)`", text)
