"""Serve a build from memory, so that there is nothing else to serve."""

import gzip
import socket
from ipaddress import ip_address
from pathlib import PurePosixPath

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from accuracy_lesson.build.cache import fingerprint
from accuracy_lesson.build.generator import MEDIA_TYPES
from accuracy_lesson.errors import BuildError

# The runtime's files and the fonts are compressed already.
WORTH_COMPRESSING = (".html", ".js")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise BuildError(
            f"cannot listen on {host}, port {port}: {error}. Try another --host or --port."
        ) from None


def application(files: dict[str, bytes]) -> Starlette:
    # Once, and not for each of a room's requests.
    zipped = {n: gzip.compress(c, 6) for n, c in files.items() if n.endswith(WORTH_COMPRESSING)}
    tags = {name: f'W/"{fingerprint([content])}"' for name, content in files.items()}

    async def send(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in files:
            return PlainTextResponse("The lesson has no such file. It starts at /", 404)
        lasting = "max-age=31536000, immutable" if name.startswith("assets/") else "no-cache"
        headers = {"ETag": tags[name], "Cache-Control": lasting, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == tags[name]:
            return Response(None, 304, headers)
        content = files[name]
        if name in zipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            content, headers["Content-Encoding"] = zipped[name], "gzip"
        return Response(content, 200, headers, MEDIA_TYPES[PurePosixPath(name).suffix])

    return Starlette(routes=[Route("/{name:path}", send)])


def announcement(host: str, port: int) -> str:
    def address(ip: str) -> str:
        return f"http://[{ip}]:{port}/" if ":" in ip else f"http://{ip}:{port}/"

    bound = ip_address(host)
    if not bound.is_unspecified:
        alone = "\nOnly this computer can open it. For a room, add --host 0.0.0.0"
        return f"The lesson is at {address(host)}{alone if bound.is_loopback else ''}"
    lines = [f"The lesson is at {address('localhost')}"]
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if ip.version == bound.version and not (ip.is_loopback or ip.is_link_local):
                lines.append(f"For the room: {address(str(ip))} (on {adapter.nice_name})")
    return "\n".join(lines if lines[1:] else [*lines, "This computer is on no network yet."])


def serve(files: dict[str, bytes], listener: socket.socket) -> None:
    server = uvicorn.Server(uvicorn.Config(application(files), log_level="error"))
    print(f"{announcement(*listener.getsockname()[:2])}\nCtrl+C stops it.", flush=True)
    server.run([listener])
