import socket
from urllib.parse import quote

import pytest

import bioaxes
from bioaxes.errors import SettingError
from bioaxes.record import InputRecord
from bioaxes.store import known_files, runs
from bioaxes_dashboard.front import create_server
from bioaxes_dashboard.server import serve

PATHS = "/", "/_dash-layout", "/api/search?q=TERT", "/assets/base.css", "/plotly.js"


@pytest.fixture(scope="module")
def client():
    return create_server().test_client()


@pytest.mark.parametrize("path", PATHS)
def test_only_loopback_names_are_served(client, path):
    for host, status in (
        ("localhost:8050", 200),
        ("127.0.0.1", 200),
        ("[::1]:1", 200),
        ("rebound.example", 400),
    ):
        with client.get(path, headers={"Host": host}) as response:
            assert response.status_code == status


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://localhost:9"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_other_sites_cannot_send_requests(client, headers):
    assert client.post("/_dash-update-component", json={}, headers=headers).status_code == 403
    assert client.get("/api/search?q=TERT", headers=headers).status_code == 403


def test_with_a_token_nothing_is_served_without_it():
    client = create_server(host="lab", token="secret").test_client()
    assert {client.get(path).status_code for path in (*PATHS, "/?token=wrong", "/?token=é")} == {
        401
    }
    assert client.get("/?token=secret").location == "/"
    assert client.get("/_dash-layout").status_code == 200


def test_a_busy_port_is_explained():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(SettingError, match="--port"),
    ):
        serve("127.0.0.1", taken.getsockname()[1], open_browser=False)


@pytest.mark.parametrize("path", ["/api/uploads?name=a", "/api/imports?name=a"])
def test_other_sites_cannot_upload(client, home, path):
    assert (
        client.put(path, data=b"A B", headers={"Origin": "http://localhost:9"}).status_code == 403
    )
    assert not home.exists()


def test_the_browser_cannot_name_a_path(client, toy):
    folder = runs.find(bioaxes.run(**toy).record.id)
    for run in quote(str(folder), safe=""), "..", f"..%2Fruns%2F{folder.name}":
        assert not client.get(f"/api/export/{run}/run").data.startswith(b"PK")
    assert (
        "There is no run"
        in client.get("/api/search", query_string={"run": str(folder)}).json["error"]
    )
    record = InputRecord(file=str(toy["network"]), sha256="0" * 64)
    assert not known_files.locate(record).path.exists()
