"""A host that counts and can ration its bytes, and a way to slow a whole browser down."""

import gzip
import mimetypes
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

CHUNK = 16_384
COMPRESSED_BY_HOSTS = (".html", ".js", ".mjs", ".json", ".wasm", ".txt")


@cache
def zipped(path):
    return gzip.compress(path.read_bytes(), 6)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host, path = self.server, self.server.folder / self.path.lstrip("/")
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        compresses = host.compresses and path.suffix in COMPRESSED_BY_HOSTS
        body = zipped(path) if compresses else path.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/javascript")
        self.send_header("Content-Length", len(body))
        if compresses:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        host.sent[path.name] = len(body)
        step = CHUNK if host.bits_a_second else len(body)
        for start in range(0, len(body), step):
            host.wait_for_turn(len(body[start : start + step]))
            self.wfile.write(body[start : start + step])
        return None

    def log_message(self, *arguments):
        pass


class Host(ThreadingHTTPServer):
    """All of its connections share one link, as a browser's do."""

    def __init__(self, folder, *, compresses, bits_a_second=0):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.compresses, self.bits_a_second = Path(folder), compresses, bits_a_second
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.sent, self._free_at, self._lock = {}, 0, threading.Lock()
        for path in self.folder.rglob("*") if compresses else ():
            if path.suffix in COMPRESSED_BY_HOSTS:
                zipped(path)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def wait_for_turn(self, size):
        if self.bits_a_second:
            with self._lock:
                # A little credit makes up for a sleep that ran long.
                start = max(self._free_at, time.monotonic() - 0.02)
                mine = self._free_at = start + 8 * size / self.bits_a_second
            time.sleep(max(0, mine - time.monotonic()))

    def handle_error(self, request, client_address):
        """A browser that is closed drops its connections."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


@contextmanager
def slowed(browser, times):
    """Pause the browser's own processes for most of each 8 ms. Open its page first.

    The developer tools' own throttle slows only a page's main thread, which would flatter a worker.
    """
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    ids = {each["id"] for each in listed}
    processes = [each for each in psutil.Process().children(recursive=True) if each.pid in ids]
    done = threading.Event()

    def to_each(act):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                act(process)

    def ration():
        while times > 1 and not done.is_set():
            start = time.perf_counter()
            time.sleep(0.008 / times)
            try:
                to_each(psutil.Process.suspend)
                time.sleep((times - 1) * (time.perf_counter() - start))
            finally:
                to_each(psutil.Process.resume)

    thread = threading.Thread(target=ration)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
