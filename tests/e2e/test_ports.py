"""The harness's ports. If one is taken before its bot listens, some other test fails now and then."""

import socket
import subprocess
import sys

from tests.support.ports import BLOCK, free_port
from tests.support.process import environment


def test_the_system_gives_none_of_them_to_another_socket():
    ours = {free_port() for _ in range(BLOCK)}
    for _ in range(2000):
        with socket.create_server(("127.0.0.1", 0)) as other:
            assert other.getsockname()[1] not in ours


def test_another_process_gets_none_of_them():
    ours = {free_port() for _ in range(BLOCK)}
    line = f"from tests.support.ports import free_port; print(*(free_port() for _ in range({BLOCK})))"
    theirs = subprocess.check_output([sys.executable, "-c", line], env=environment()).split()
    assert len(theirs) == BLOCK
    assert ours.isdisjoint(map(int, theirs))


def test_one_that_is_in_use_is_passed_over():
    with socket.create_server(("127.0.0.1", taken := free_port())):
        assert taken not in {free_port() for _ in range(BLOCK)}
