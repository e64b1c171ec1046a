"""Ports for servers that bind later, or again after a restart.

A port from `bind(0)` goes back to the system when the probe closes, and may be anybody's a moment later. These lie
below the range that systems hand out, and each process has a block of its own.
"""

import socket
from contextlib import suppress
from functools import cache
from itertools import cycle, islice

FIRST, END, BLOCK = 20_000, 32_000, 200


@cache
def _own_block():
    """The claim is a UDP socket on the block's first number, so it ends with the process."""
    claim = socket.socket(type=socket.SOCK_DGRAM)
    for first in range(FIRST, END, BLOCK):
        with suppress(OSError):
            claim.bind(("127.0.0.1", first))
            return claim, cycle(range(first, first + BLOCK))
    raise OSError("every block of ports is claimed")


def free_port():
    _, ports = _own_block()
    for port in islice(ports, BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("every port of this process's block is in use")
