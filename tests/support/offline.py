"""No name or address but this machine's resolves, so a test that forgets a stand-in fails and sends nothing."""

import os
import socket

_OWN = (None, "", "localhost", "127.0.0.1", "::1", "0.0.0.0", "::")


def stay_on_this_machine():
    resolve = socket.getaddrinfo

    def own_only(host, *arguments, **options):
        if (host.decode() if isinstance(host, bytes) else host) not in _OWN:
            raise socket.gaierror(socket.EAI_NONAME, "tests reach only this machine")
        return resolve(host, *arguments, **options)

    socket.getaddrinfo = own_only
    # A proxy on this machine would carry a request further.
    os.environ["no_proxy"] = "*"
