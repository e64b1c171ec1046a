"""QQ's servers of files, and how NapCat and LLBot hand over what is on them. See docs/platform.md."""

import io
import threading
import uuid
from base64 import b64encode
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

from tests.support.napcat import OK

NOT_FOUND = {"status": "failed", "retcode": 1200, "data": None, "message": "file not found"}
SCRIPT = 'name = "雨夜"\n[[riddles]]\nquestion = "这是哪里"\nanswers = ["钟楼"]\n'.encode()


def picture(colour="red", kind="PNG", size=(8, 8)):
    stream = io.BytesIO()
    Image.new("RGB", size, colour).save(stream, kind)
    return stream.getvalue()


class _Download(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path[1:]
        server.asked.append(name)
        if name in server.held:
            server.held[name].wait()
        content = server.contents.get(name)
        # QQ answers an expired link with 400.
        self.send_response(302 if isinstance(content, str) else 200 if content else 400)
        if isinstance(content, str):
            self.send_header("Location", content)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content if isinstance(content, bytes) else b'{"retmsg": "download url has expired"}')

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    """It states no lengths, so only reading tells a size."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Download)
        # By name: the bytes, or an address to redirect to.
        self.contents = {}
        self.asked = []
        # By name: what a download waits for.
        self.held = defaultdict(threading.Event)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        for event in self.held.values():
            event.set()
        self.shutdown()
        self.server_close()

    def put(self, content):
        self.contents[name := uuid.uuid4().hex] = content
        return f"http://127.0.0.1:{self.server_port}/{name}"

    def hold(self, url):
        return self.held[url.rpartition("/")[2]]


class Files:
    """Gives a `NapCat` its calls for files, and makes the segments of what people send."""

    def __init__(self, qq, server, folder):
        self.server, self.folder = server, folder
        # With `enableLocalFile2Url`, `get_file` also answers with the bytes.
        self.base64 = False
        # False in a container, whose paths mean nothing outside it.
        self.same_machine = True
        # False where NapCat cannot send packets, and so has no address for a file.
        self.addresses = True
        self._known = {}
        qq.actions |= {"get_file": self._get, "get_image": self._get, "get_private_file_url": self._address}

    def image(self, content, *, expired=False, **changes):
        self._known[name := f"{uuid.uuid4().hex.upper()}.png"] = content
        url = self.server.put(None if expired else content)
        data = {"summary": "", "file": name, "sub_type": 0, "url": url, "file_size": str(len(content))}
        return {"type": "image", "data": data | changes}

    def file(self, name, content, *, like="NapCat", **changes):
        # Its name opens it too, until somebody sends another of that name.
        self._known[file_id := uuid.uuid4().hex] = self._known[name] = content
        data = {"file": name, "file_id": file_id, "file_size": str(len(content))}
        if like == "LLBot":
            data |= {"url": f"file:///root/.config/QQ/{name}", "path": f"/root/.config/QQ/{name}"}
        elif self.addresses:
            data["url"] = self.server.put(content)
        return {"type": "file", "data": data | changes}

    def _address(self, params):
        content = self._known.get(params["file_id"])
        return OK | {"data": {"url": self.server.put(content)}} if content and self.addresses else NOT_FOUND

    def _get(self, params):
        if (content := self._known.get(params.get("file") or params["file_id"])) is None:
            return NOT_FOUND
        path = self.folder / uuid.uuid4().hex
        if self.same_machine:
            path.write_bytes(content)
        data = {"file": str(path), "url": str(path), "file_size": str(len(content))}
        return OK | {"data": data | ({"base64": b64encode(content).decode()} if self.base64 else {})}
