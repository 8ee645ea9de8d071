"""A room's server, on loopback."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from types import SimpleNamespace

import ifaddr
import pytest

from accuracy_lesson.commands.server import announcement


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_forty_first_loads_at_once(room, site):
    paths = ["index.html", *(f"assets/{path.name}" for path in (site / "assets").iterdir())]

    def first_load(_):
        return all(get(room, f"/{path}").body == (site / path).read_bytes() for path in paths)

    with ThreadPoolExecutor(40) as students:
        assert all(students.map(first_load, range(40)))


def test_types_compression_and_caching(room, site):
    page = get(room, "/", **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(page.body) == (site / "index.html").read_bytes()
    assert page.headers["Content-Type"].startswith("text/html")
    assert page.headers["Cache-Control"] == "no-cache"
    assert get(room, "/", **{"If-None-Match": page.headers["ETag"]}).status == 304
    assert get(room, "/offline.js").headers["Content-Type"].startswith("text/javascript")
    font = get(room, f"/assets/{next(site.glob('assets/sans.*')).name}")
    assert font.headers["Content-Type"] == "font/woff2"
    assert "immutable" in font.headers["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/README.md", "/../README.md", "/assets/%2e%2e/%2e%2e/README.md", "/assets/"]
)
def test_nothing_but_the_site_is_served(room, path):
    assert get(room, path).status == 404


def test_a_room_is_told_the_address_to_type(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [adapter("lo", "127.0.0.1"), adapter("Wi-Fi", "192.0.2.7", ("fe80::1", 0, 2))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert announcement("0.0.0.0", 8000).splitlines() == [
        "The lesson is at http://localhost:8000/",
        "For the room: http://192.0.2.7:8000/ (on Wi-Fi)",
    ]
