"""A connection between two Pythons, for pickled messages and open files."""

import os
import pickle
import select
import socket
import struct
from collections.abc import Sequence
from typing import Any

_LENGTH = struct.Struct("=Q")
_MOST_FILES = 8


class Connection:
    def __init__(self, fd: int) -> None:
        self.fd, self._socket, self._poll = fd, socket.socket(fileno=fd), select.poll()
        self._socket.setblocking(True)  # Whatever default a caller has set.
        self._poll.register(fd, select.POLLIN)

    @classmethod
    def pair(cls) -> tuple["Connection", "Connection"]:
        one, other = socket.socketpair()
        return cls(one.detach()), cls(other.detach())

    def close(self) -> None:
        self._socket.close()

    def has_message(self) -> bool:
        """Or its other end has gone."""
        return bool(self._poll.poll(0))

    def send(self, message: object, files: Sequence[int] = (), to: int = 0) -> None:
        """With files, `to` is the child at the other end."""
        body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        data = _LENGTH.pack(len(body)) + body
        if rest := memoryview(data)[socket.send_fds(self._socket, [data], files) if files else 0 :]:
            self._socket.sendall(rest)

    def receive(self) -> tuple[Any, list[int]]:
        """Raises `EOFError` if the other end has gone."""
        try:
            header, files, _, _ = socket.recv_fds(self._socket, _LENGTH.size, _MOST_FILES)
            body = memoryview(bytearray(*_LENGTH.unpack(header)))
        except (struct.error, ConnectionError):
            raise EOFError from None
        for fd in files:
            os.set_inheritable(fd, False)
        filled = 0
        while filled < len(body):
            if not (count := self._socket.recv_into(body[filled:])):
                raise EOFError
            filled += count
        return pickle.loads(body), files
