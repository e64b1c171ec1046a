"""Through Apprise: to aiosmtpd and a stub on loopback, or as far as its HTTP call where it fixes the host."""

import json
import shutil
import ssl
import subprocess
from base64 import b64encode
from types import SimpleNamespace

import pytest
import requests
from aiosmtpd.smtp import AuthResult

from bot.settings import KEYS, Settings
from plugins.nudges import doctor, sending
from plugins.nudges.services import BARK, EMAIL, NTFY, PUSHPLUS, SERVERCHAN
from tests.support.nudges import PUSHPLUS_TOKEN, SEND_KEY, HttpStub, MailServer
from tests.support.said import Like

TITLE, BODY = "子时：「<b>[冬](木)」", "「<b>[冬](木)」在等\n第二行"


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch):
    for key in KEYS:
        monkeypatch.delenv(key, raising=False)


@pytest.fixture(scope="module")
def mail_server():
    def accept(server, session, envelope, mechanism, data):
        return AuthResult(success=True, auth_data=(data.login.decode(), data.password.decode()))

    with MailServer(authenticator=accept, auth_require_tls=False) as server:
        yield server


def send(service, target, url=None):
    return sending.to_target(Settings(**{service.key: url} if url else {}), service, target, TITLE, BODY)


@pytest.mark.parametrize(
    ("url", "sender", "login"),
    [
        ("smtp://{}", "zishi@localhost", None),
        ("SMTP://{}/?from=bot@example.com", "bot@example.com", None),
        ("mailto://{}?from=bot@example.com", "bot@example.com", None),
        (
            "mailto://{}/me@example.com?from=bot@example.com&cc=me@example.com&to=me@example.com",
            "bot@example.com",
            None,
        ),
        ("smtp://bot@example.com:p@ss%2Fword@{}", "bot@example.com", ("bot@example.com", "p@ss/word")),
        ("mailto://bot:word@{}?from=Bot <bot@example.com>&format=html", "bot@example.com", ("bot", "word")),
    ],
)
def test_mail_goes_as_plain_text_to_its_reader_alone(mail_server, url, sender, login):
    assert send(EMAIL, "a.b+c@example.com", url.format(f"127.0.0.1:{mail_server.port}"))
    mail = mail_server.arrived.pop()
    assert (mail.sender, mail.to, mail.login) == (sender, ["a.b+c@example.com"], login)
    assert (mail.subject, mail.text.splitlines(), mail.kind) == (TITLE, BODY.splitlines(), "text/plain")


@pytest.mark.parametrize(
    ("url", "server", "sender"),
    [
        ("smtps://1@qq.com:word@smtp.qq.com", ("smtp.qq.com", 465, "ssl"), "1@qq.com"),
        ("smtp://me:word@smtp.example.com:465", ("smtp.example.com", 465, "ssl"), "me@example.com"),
        ("smtps://me:word@smtp.example.com:587", ("smtp.example.com", 587, "starttls"), "me@example.com"),
        ("smtp://me:word@smtp.example.com", ("smtp.example.com", 587, "starttls"), "me@example.com"),
        ("smtp://me:word@example.com?mode=insecure", ("example.com", 25, "insecure"), "me@example.com"),
        ("smtp://example.com", ("example.com", 25, "insecure"), "zishi@example.com"),
        ("mailto://1:word@qq.com", ("smtp.qq.com", 587, "starttls"), "1@qq.com"),
        ("mailtos://me:word@example.com?smtp=mx.example.com", ("mx.example.com", 587, "starttls"), "me@example.com"),
    ],
)
def test_a_password_goes_to_another_machine_only_under_tls(url, server, sender):
    """Nothing is sent."""
    found = sending.notifier(Settings(ZISHI_SMTP_URL=url), EMAIL, "a@example.com")
    assert ((found.smtp_host, found.port, found.secure_mode), found.from_addr[1]) == (server, sender)


@pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl to make a certificate with")
@pytest.mark.parametrize(
    ("url", "option"), [("smtps://localhost:{}", "ssl_context"), ("mailtos://localhost:{}", "tls_context")]
)
def test_mail_goes_under_tls_only_to_a_server_that_is_trusted(tmp_path, monkeypatch, url, option):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with MailServer(**{option: context}, require_starttls=option == "tls_context") as server:
        assert not send(EMAIL, "a@example.com", url.format(server.port))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert send(EMAIL, "a@example.com", url.format(server.port))
    assert len(server.arrived) == 1


@pytest.mark.parametrize(
    ("url", "path", "login"),
    [
        ("http://{}", "", None),
        ("http://{}/behind/proxy/", "/behind/proxy", None),
        ("{scheme}://{}/the-hosts-own", "", None),
        ("http://me:word@{}", "", f"Basic {b64encode(b'me:word').decode()}"),
    ],
)
def test_bark_and_ntfy_are_posted_to_the_hosts_server(url, path, login):
    with HttpStub() as stub:
        for service in (BARK, NTFY):
            assert send(service, "Target_1", url.format(stub.address, scheme=service.id))
    common = {"title": TITLE, "login": login}
    assert stub.posts == [
        common | {"path": f"{path}/push", "device_key": "Target_1", "body": BODY},
        common | {"path": path or "/", "topic": "Target_1", "message": BODY},
    ]


def test_ntfy_takes_an_access_token_and_a_refusal_is_a_failure():
    with HttpStub() as stub:
        stub.status = 403
        assert not send(NTFY, "topic", f"http://tk_abc123@{stub.address}")
    assert stub.expect(1)["login"] == "Bearer tk_abc123"


@pytest.fixture
def http_call(monkeypatch):
    call = SimpleNamespace(answer={})

    def post(url, data, **_):
        call.url, call.data, response = url, data, requests.Response()
        response.status_code, response._content = 200, json.dumps(call.answer).encode()
        return response

    monkeypatch.setattr(requests, "post", post)
    return call


@pytest.mark.parametrize(("code", "sent"), [(200, True), (903, False)])
def test_pushplus_is_sent_plain_text(http_call, code, sent):
    http_call.answer = {"code": code}
    assert send(PUSHPLUS, PUSHPLUS_TOKEN) is sent
    assert http_call.url == "https://www.pushplus.plus/send"
    wanted = {"token": PUSHPLUS_TOKEN, "title": TITLE, "content": BODY, "template": "txt", "channel": "wechat"}
    assert json.loads(http_call.data) == wanted


@pytest.mark.parametrize(("code", "sent"), [(0, True), (40001, False)])
def test_serverchan_is_sent_a_name_that_is_no_markup(http_call, code, sent):
    http_call.answer = {"code": code}
    assert send(SERVERCHAN, SEND_KEY) is sent
    assert http_call.url == f"https://sctapi.ftqq.com/{SEND_KEY}.send"
    assert http_call.data == {"title": TITLE, "desp": "「\\<b\\>\\[冬\\]\\(木\\)」在等\n\n第二行"}


def test_a_key_pasted_after_a_public_servers_address_is_no_prefix(http_call):
    assert send(BARK, "Target_1", "https://api.day.app/TheHostsOwnKey/")
    assert http_call.url == "https://api.day.app/push"


def test_the_doctor_lists_what_is_on_and_names_a_server_that_cannot_work():
    settings = Settings(ZISHI_SMTP_URL="smtp://127.0.0.1?mode=tls1", ZISHI_NTFY_URL="http://127.0.0.1/topic")
    assert list(doctor.check(settings)) == [
        (
            True,
            Like("nudges.doctor.services", offered=["邮箱", "PushPlus", "Server酱", "ntfy"], unset=["ZISHI_BARK_URL"]),
        ),
        (False, Like("nudges.doctor.unusable", key="ZISHI_SMTP_URL")),
        (True, Like("nudges.doctor.prefix", key="ZISHI_NTFY_URL")),
        (True, Like("nudges.doctor.alerts", on=False)),
    ]
