"""Reading a file from where the implementation says that it is. Nothing that a user typed may come here."""

import asyncio
import ssl
from base64 import b64decode
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from bot.chat import TooLarge

# In seconds: for each step of a download, and for all of it, which leaves time to try another way.
STEP_PATIENCE, PATIENCE = 10.0, 20.0
MOST_REDIRECTS = 3


@cache
def tls_context() -> ssl.SSLContext:
    # Only now: httpx would add to every start-up.
    import httpx

    context = httpx.create_ssl_context(trust_env=False)
    # OpenSSL's list is longer than Python's, which some servers of files refuse. Certificates are still checked.
    context.set_ciphers("DEFAULT")
    return context


def _same_server(named: str, other: str) -> bool:
    """A redirect is the server's word and not the implementation's, so it may lead nowhere else."""
    first, then = urlsplit(named), urlsplit(other)
    return first.netloc == then.netloc and then.scheme in (first.scheme, "https")


async def from_url(url: object, most: int, headers: Mapping[str, str] | None = None) -> bytes | None:
    """None if it cannot be had there. Raises TooLarge, having read little more than `most`."""
    if not (isinstance(url, str) and url.startswith(("http://", "https://"))):
        return None
    tls = await asyncio.to_thread(tls_context)
    import httpx

    # What is not unpacked cannot swell.
    headers, address = {**(headers or {}), "Accept-Encoding": "identity"}, url
    try:
        async with (
            asyncio.timeout(PATIENCE),
            httpx.AsyncClient(verify=tls, trust_env=False, timeout=STEP_PATIENCE, headers=headers) as client,
        ):
            for _ in range(MOST_REDIRECTS + 1):
                async with client.stream("GET", address) as response:
                    if response.next_request and _same_server(url, address := str(response.next_request.url)):
                        continue
                    if response.status_code != 200:
                        return None
                    content = bytearray()
                    async for chunk in response.aiter_raw():
                        content += chunk
                        if len(content) > most:
                            raise TooLarge
                    return bytes(content) or None
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError):
        pass
    return None


def from_base64(data: object, most: int) -> bytes | None:
    try:
        content = b64decode(data) if isinstance(data, str) else b""
    except ValueError:
        return None
    if len(content) > most:
        raise TooLarge
    return content or None


async def from_path(path: object, most: int) -> bytes | None:
    """It is the implementation's path, so on another machine or in a container there is nothing there."""

    def read(file: Path) -> bytes | None:
        # On Windows two slashes name another machine.
        if not file.is_absolute() or str(file).startswith(("//", "\\\\")) or not file.is_file():
            return None
        with file.open("rb") as stream:
            content = stream.read(most + 1)
        if len(content) > most:
            raise TooLarge
        return content or None

    try:
        return await asyncio.to_thread(read, Path(path)) if isinstance(path, str) else None
    except (OSError, ValueError):
        return None
