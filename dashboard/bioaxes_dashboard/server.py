"""Serving the dashboard through waitress."""

import logging
import secrets
import socket
import threading
import webbrowser
from ipaddress import ip_address

import click
import waitress

from bioaxes.errors import SettingError
from bioaxes.store import MAX_UPLOAD
from bioaxes_dashboard.front import create_server

USUAL_PORT = 8050


def serve(host: str, port: int | None, *, open_browser: bool) -> None:
    """Run until interrupted. Beyond loopback, visitors need the token in the printed address."""
    listener = _listen(host, port)
    address, port = ip_address(listener.getsockname()[0]), listener.getsockname()[1]
    token = None if address.is_loopback else secrets.token_urlsafe(24)
    name = socket.gethostname() if address.is_unspecified else host
    name = f"[{name}]" if ":" in name else name
    url = f"http://{name}:{port}/" + (f"?token={token}" if token else "")
    server = create_server(host=name, token=token)
    click.echo(f"bioaxes is at {url}  (Ctrl+C stops it)")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        server,
        sockets=[listener],
        threads=8,
        max_request_body_size=MAX_UPLOAD + 1,
        ident="bioaxes",
        _quiet=True,
    )


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [USUAL_PORT, 0] if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
    raise SettingError(f"Cannot serve on {host}, port {port}: {reason}. Change --port or --host.")
