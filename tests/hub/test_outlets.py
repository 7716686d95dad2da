import asyncio
from functools import wraps

from game.hub import outlets
from game.hub.outlets import AsgiOutlet, Message
from game.hub.rooms import Audience
from tests.support import loops
from tests.support.outlets import Writes


def on_a_loop(test):
    @wraps(test)
    def run(*args, **kwargs):
        loops.run(asyncio.wait_for(test(*args, **kwargs), 30))

    return run


class Reader:
    """The far end of an ASGI socket. While it is not `reading`, a send blocks."""

    def __init__(self, *, reading=True):
        self.got = []
        self.reading = asyncio.Event()
        if reading:
            self.reading.set()
        self.outlet = AsgiOutlet(self._send)

    async def _send(self, event):
        if "text" in event:
            await self.reading.wait()
        self.got.append(event.get("text", event.get("code")))

    async def until(self, last):
        while self.got[-1:] != [last]:  # noqa: ASYNC110
            await asyncio.sleep(0)


@on_a_loop
async def test_a_stalled_reader_delays_nobody_and_later_gets_the_newest_of_each_kind():
    stalled, quick, audience = Reader(reading=False), Reader(), Audience()
    audience.outlets |= {stalled.outlet, quick.outlet}
    audience.send(Message("watchers", "2"))
    for version in range(1000, 2000):
        audience.send(Message("state", str(version)))
        await quick.until(str(version))
    stalled.reading.set()
    await stalled.until("1999")
    assert len(quick.got) == 1001
    assert len(stalled.got) < 40
    assert stalled.got == ["2", *sorted(stalled.got[1:])]


@on_a_loop
async def test_a_reader_who_stays_stalled_is_dropped(monkeypatch):
    monkeypatch.setattr(outlets, "SEND_TIMEOUT", 0.01)
    reader = Reader(reading=False)
    reader.outlet.send(Message("state", "1"))
    await reader.until(4408)
    assert reader.got == [4408]


@on_a_loop
async def test_closing_comes_after_what_was_sent():
    reader = Reader()
    reader.outlet.send(Message("error", "no"))
    reader.outlet.close(4404)
    reader.outlet.send(Message("state", "late"))
    await reader.until(4404)
    assert reader.got == ["no", 4404]


@on_a_loop
async def test_a_crowd_skips_versions_but_never_goes_back_and_ends_on_the_newest():
    readers, audience = [Reader() for _ in range(450)], Audience()
    audience.outlets |= {reader.outlet for reader in readers}
    for version in range(100, 130):
        audience.send(Message("state", str(version)))
        await asyncio.sleep(0)
    for reader in readers:
        await reader.until("129")
        assert reader.got == sorted(set(reader.got))
        assert len(reader.got) < 30


@on_a_loop
async def test_a_held_message_goes_out_without_work_that_never_ends():
    outlet, audience = Writes(), Audience()
    audience.outlets.add(outlet)
    endless = asyncio.create_task(asyncio.Event().wait())
    audience.send_after(Message("state", "1"), endless)
    audience.send(Message("watchers", "2"))
    await outlet.until(1)
    audience.send(Message("odds", "late"))
    assert outlet.writes == [["state", "watchers"], ["odds"]]
    assert not endless.done()


@on_a_loop
async def test_holding_a_message_skips_none_that_was_held_before():
    reader, audience = Reader(), Audience()
    audience.outlets.add(reader.outlet)
    endless = asyncio.create_task(asyncio.Event().wait())
    for version in "123":
        audience.send_after(Message("state", version), endless)
    await reader.until("3")
    assert reader.got == ["1", "2", "3"]
