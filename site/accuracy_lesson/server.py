"""Serve a built site."""

import socket
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from accuracy_lesson.errors import BuildError


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise BuildError(
            f"cannot listen on {host}, port {port}: {error}. Try another --host or --port."
        ) from None


def serve(site: Path, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "localhost", "::": "localhost"}.get(
        host, f"[{host}]" if ":" in host else host
    )
    print(f"The lesson is at http://{host}:{port}/ (Ctrl+C stops it)", flush=True)
    app = Starlette(routes=[Mount("/", StaticFiles(directory=site, html=True))])
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
