"""Who may use the server."""

import re
import secrets

from flask import Flask, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def protect(server: Flask, host: str, token: str | None) -> None:
    """Refuse requests from other sites and, if there is a token, those that lack it."""

    @server.before_request
    def check() -> AnyResponse | None:
        # DNS rebinding: another site can point its name at loopback. A token stops that by itself.
        if token is None and re.sub(r":\d+$", "", request.host) not in [*LOOPBACK_NAMES, host]:
            abort(400, "bioaxes answers only at localhost.")
        own_origin = request.headers.get("Origin", f"//{request.host}").partition("//")[2]
        elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_visit = request.method in ("GET", "HEAD") and not request.path.startswith("/api/")
        if not is_visit and (own_origin != request.host or elsewhere):
            abort(403, "Only the bioaxes dashboard itself may send this request.")
        return _check_token(token) if token else None

    @server.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _check_token(token: str) -> AnyResponse | None:
    # Browsers share cookies between ports, so each server's has its own name.
    cookie = f"bioaxes-{request.environ['SERVER_PORT']}"
    if secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
        response = redirect("/")
        response.set_cookie(cookie, token, httponly=True, samesite="Lax")
        return response
    if not secrets.compare_digest(request.cookies.get(cookie, "").encode(), token.encode()):
        abort(401, "Open the address with the token that bioaxes printed when it started.")
    return None
