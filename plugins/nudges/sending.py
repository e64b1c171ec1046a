"""Handing a message to Apprise. A target is passed as a value, and never becomes part of a URL that is parsed."""

import asyncio
import ipaddress
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from loguru import logger

from bot.server.logs import describe
from bot.settings import Settings
from plugins.nudges.services import EMAIL, PUSHPLUS, SERVERCHAN, Service

# In seconds: for each step of a send, and for all of it, since a server can also answer a byte at a time.
STEP_PATIENCE, PATIENCE = 15.0, 60.0
# A path after one of these is a topic or a key that the host has pasted along, and no prefix.
PUBLIC_SERVERS = ("ntfy.sh", "api.day.app")
_MARKDOWN = re.compile(r"[\\`*_\[\]()<>!#~|&]")
_TLS_PORT, _STARTTLS_PORT = 465, 587

Options = dict[str, Any]


def _parsed(url: SplitResult, scheme: str) -> Options:
    """Apprise's reading of the host's URL, without the recipients that it may name."""
    # Deferred here and below: it takes 0.4 s to load, and most hosts never need it.
    from apprise.plugins import url_to_dict

    # Apprise would end the login at the first @ of an address or a password.
    login = {"user": unquote(url.username or "") or None, "password": unquote(url.password or "") or None}
    server = url.netloc.rpartition("@")[2]
    options: Options = url_to_dict(f"{scheme}://{server}/topic?{url.query}") or {}  # type: ignore[no-untyped-call]
    return options | {name: value for name, value in login.items() if value} | {"cc": None, "bcc": None}


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _mail_server(url: SplitResult) -> Options:
    secure, host = url.scheme.endswith("s"), str(url.hostname)
    options = _parsed(url, "mailtos" if secure else "mailto")
    user = options.get("user") or ""
    if url.scheme.startswith("smtp"):
        # With mailto://, Apprise finds the server of a provider that it knows.
        options["smtp_host"] = host
        if (secure and url.port != _STARTTLS_PORT) or url.port == _TLS_PORT:
            options.setdefault("secure_mode", "ssl")
        elif user and not _is_local(host):
            options.setdefault("secure_mode", "starttls")
    elif url.port == _TLS_PORT:
        options.setdefault("secure_mode", "ssl")
    if "@" not in (options.get("from_addr") or ""):
        domain = "localhost" if _is_local(host) else host.removeprefix("smtp.")
        address = user if "@" in user else f"{user or 'zishi'}@{domain}"
        options["from_addr"] = f"{options.get('from_addr') or '子时'} <{address}>"
    return options


def prefix_of(url: SplitResult) -> str:
    """The path under which a reverse proxy serves ntfy or Bark."""
    return url.path.rstrip("/") if url.scheme.startswith("http") and url.hostname not in PUBLIC_SERVERS else ""


def _push_server(url: SplitResult, service: Service) -> Options:
    options = _parsed(url, service.id + "s" * url.scheme.endswith("s"))
    if (options.get("user") or "").startswith("tk_") and not options.get("password"):
        options |= {"auth": "token", "token": options["user"]}
    # Apprise has no option for a prefix, and puts the host into its address as it is.
    server = url.netloc.rpartition("@")[2] + prefix_of(url)
    return options | {"host": server, "port": None, "mode": "private", "include_image": False}


def notifier(settings: Settings, service: Service, target: str) -> Any:
    """None if Apprise refuses the server's address or the target."""
    from apprise import Apprise

    options: Options
    if service is PUSHPLUS:
        options = {"schema": "pushplus", "token": target}
    elif service is SERVERCHAN:
        options = {"schema": "schan", "token": target}
    else:
        url = urlsplit(getattr(settings, service.setting))
        options = (_mail_server(url) if service is EMAIL else _push_server(url, service)) | {"targets": [target]}
    return Apprise.instantiate({"cto": STEP_PATIENCE, "rto": STEP_PATIENCE} | options | {"format": "text"})


def to_target(settings: Settings, service: Service, target: str, title: str, body: str) -> bool:
    if service is SERVERCHAN:
        # It reads every body as Markdown.
        body = _MARKDOWN.sub(r"\\\g<0>", body).replace("\n", "\n\n")
    found = notifier(settings, service, target)
    return found is not None and bool(found.notify(body=body, title=title))


def to_host(url: str, title: str, body: str) -> bool:
    """True if it reached any of the places that the URL names."""
    from apprise import Apprise

    # Not through Apprise's own `notify`, whose threads a hanging service would keep alive at shutdown.
    return any([place.notify(body=body, title=title) for place in Apprise(url)])  # noqa: C419


async def on_own_thread(send: Callable[[], bool]) -> bool:
    """A thread that nothing waits for, not even the end of the process."""
    done: Future[bool] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(send())
        except Exception as error:
            logger.error("发送提醒时出错：{}", describe(error))
            done.set_result(False)

    threading.Thread(target=run, name="nudge", daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(done), PATIENCE)
    except TimeoutError:
        return False
