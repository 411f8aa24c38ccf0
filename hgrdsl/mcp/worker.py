"""Runs the tools in another process, since only a process can be stopped at any moment."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import Any

from hgrdsl.compiler.source import Source
from hgrdsl.mcp.tools import Reply, Tools
from hgrdsl.runtime.errors import HgrError

_SECONDS_TO_START = 300
_SECONDS_AS_AN_ORPHAN = 5


class Worker:
    """Takes one call at a time. After an overrun or a crash, the next call starts a new process."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._lock = Lock()
        self._process: Any = None
        self._pipe: Any = None

    def call(self, tool: str, arguments: Sequence[object], seconds: float) -> Reply:
        """The limit counts neither the wait for earlier calls nor the loading of theorems."""
        with self._lock:
            try:
                if self._process is None or not self._process.is_alive():
                    self._start()
                self._pipe.send((tool, arguments, seconds))
                reply: Reply = self._received(seconds)
            except TimeoutError:
                cause = "it passed its time limit, and was stopped; try a smaller input"
            except (EOFError, OSError):
                cause = "the process that ran it died; the next call gets a new one"
            else:
                return reply
            self.stop()
            return Reply(f"`{tool}` gave no result: {cause}", is_error=True)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # the server has threads
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        process.start()
        self._process = process
        theirs.close()
        self._pipe.send(self._sources)
        self._received(_SECONDS_TO_START)

    def _received(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides when to stop
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # standard output is the protocol's
    with suppress(EOFError, ConnectionError):  # the server has gone
        tools = Tools(pipe.recv())
        pipe.send(None)
        while True:
            tool, arguments, seconds = pipe.recv()
            # If the server is killed, nothing else would end a call that runs away.
            faulthandler.dump_traceback_later(seconds + _SECONDS_AS_AN_ORPHAN, exit=True)
            try:
                reply = getattr(tools, tool)(*arguments)
            except HgrError as error:
                reply = Reply(str(error), is_error=True)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(reply)
