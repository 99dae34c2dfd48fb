from dataclasses import replace

import pytest

from copilot.ui.common.hosting import Request


def request(host="127.0.0.1:8501", **headers):
    named = {name.replace("_", "-"): value for name, value in ({"origin": f"http://{host}"} | headers).items()}
    return Request(False, "127.0.0.1", "127.0.0.1", {"host": host} | {name: v for name, v in named.items() if v})


@pytest.mark.parametrize("host", ["127.0.0.1:8501", "localhost:8501", "[::1]:8501", "localhost"])
def test_the_machines_own_browser_is_local(host):
    assert request(host).is_local and not request(host).is_misdirected


@pytest.mark.parametrize(
    "visitor",
    [
        replace(request(), told_hosted=True),
        replace(request(), address=None),
        replace(request(), address="0.0.0.0"),
        replace(request(), visitor="192.0.2.7"),
        request(x_forwarded_for="127.0.0.1"),
        request(x_forwarded_proto="https"),
        request(x_real_ip="192.0.2.7"),
        request(forwarded="for=192.0.2.7"),
        request(via="1.1 proxy"),
        request(origin="https://shop.example"),
        request(origin="http://127.0.0.1:3000"),
        request(origin="null"),
        request(origin=None),
        request("shop.example", x_forwarded_for="192.0.2.7"),
        replace(request("shop.example"), told_hosted=True),
    ],
)
def test_anyone_else_is_served_as_a_visitor(visitor):
    assert not visitor.is_local and not visitor.is_misdirected


@pytest.mark.parametrize(
    "host", ["shop.example:8501", "127.0.0.1.shop.example", "localhost.example", "a@localhost", "["]
)
def test_a_local_server_refuses_other_names(host):
    assert request(host).is_misdirected and not request(host).is_local
