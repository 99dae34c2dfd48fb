"""Whether a request comes from the machine's own user. Any doubt makes it a visitor to a hosted server."""

import os
from dataclasses import dataclass

import streamlit as st

from copilot.base.loopback import is_loopback, is_loopback_host

_FORWARDING = ("forwarded", "x-forwarded", "x-real-ip", "x-original-", "via", "cf-", "true-client-ip", "x-client-ip")


@dataclass(frozen=True)
class Request:
    told_hosted: bool
    # Where the server listens; None is every interface.
    address: str | None
    visitor: str
    # By their names in lower case.
    headers: dict[str, str]

    @property
    def is_local(self) -> bool:
        host = self.headers.get("host", "")
        is_own_page = self.headers.get("origin") in (f"http://{host}", f"https://{host}")
        return self._is_direct and is_loopback_host(host) and is_own_page

    @property
    def is_misdirected(self) -> bool:
        """Another site's name leads here, as when that site has pointed its name at 127.0.0.1 to reach the app."""
        return self._is_direct and "host" in self.headers and not is_loopback_host(self.headers["host"])

    @property
    def _is_direct(self) -> bool:
        is_forwarded = any(name.startswith(_FORWARDING) for name in self.headers)
        return not (self.told_hosted or is_forwarded) and is_loopback(self.address or "") and is_loopback(self.visitor)


def this_request() -> Request:
    return Request(
        told_hosted=os.environ.get("COPILOT_HOSTED", "").lower() not in ("", "0", "false", "no", "off"),
        address=st.get_option("server.address"),
        # Streamlit gives None for loopback.
        visitor=st.context.ip_address or "127.0.0.1",
        headers={name.lower(): value for name, value in st.context.headers.items()},
    )
