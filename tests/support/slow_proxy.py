"""A proxy on loopback that hands on every byte late, in both directions."""

import asyncio
import contextlib
import threading
import time

from tests.support.programs import free_port


@contextlib.contextmanager
def delayed(port, *, round_trip):
    """Yields a port that leads to `port`."""

    async def carry(reader, writer):
        chunks = asyncio.Queue()

        async def deliver():
            while (chunk := await chunks.get())[1]:
                await asyncio.sleep(chunk[0] - time.monotonic())
                writer.write(chunk[1])

        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            delivery = asyncio.create_task(deliver())
            while data := await reader.read(65536):
                chunks.put_nowait((time.monotonic() + round_trip / 2, data))
            chunks.put_nowait((0, b""))
            await delivery

    async def link(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer))

    async def serve():
        with contextlib.closing(await asyncio.start_server(link, "127.0.0.1", near)):
            ready.set()
            await asyncio.to_thread(done.wait)

    near, ready, done = free_port(), threading.Event(), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    try:
        assert ready.wait(30)
        yield near
    finally:
        done.set()
        thread.join()
