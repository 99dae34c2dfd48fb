import pytest

from copilot.ui.common.plain import safe_url


@pytest.mark.parametrize("url", ["https://shop.example/a?b=1#c", "http://127.0.0.1:8000/a.png"])
def test_web_links_are_kept(url):
    assert safe_url(url) == url


@pytest.mark.parametrize(
    "url",
    [None, "", "javascript:alert(1)", " JavaScript://x/%0aalert(1)", "data:text/html,x", "//x", "http:x", "http://["],
)
def test_other_links_are_dropped(url):
    assert safe_url(url) is None
