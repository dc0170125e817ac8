"""Put into the installed environment: no network, and a read-only package, even for root."""

import os
import sys

_ENVIRONMENT = os.path.realpath(sys.prefix)
_WRITING = os.O_WRONLY | os.O_RDWR


def _guard(event, arguments):
    if event == "socket.connect" and isinstance(address := arguments[1], tuple):
        if address[0] != "127.0.0.1":
            raise OSError(f"no network, but {address[0]} was wanted")
    elif event == "os.mkdir" or (event == "open" and arguments[2] & _WRITING):
        path = arguments[0]
        if not isinstance(path, int) and os.path.realpath(os.fsdecode(path)).startswith(
            _ENVIRONMENT
        ):
            raise PermissionError(f"{path} is read-only")


sys.addaudithook(_guard)
