import errno
import os
import runpy
import socket
import sys
import threading
import time
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated

import typer

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.cli.terminal import CatalogOption, open_copilot
from copilot.evaluation.review.host_key import announce_key

_LOOPBACK, _EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"


def serve(
    catalog: CatalogOption = None,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port to listen on.")] = 8501,
    hosted: Annotated[
        bool,
        typer.Option(
            "--hosted",
            envvar="COPILOT_HOSTED",
            help="Serve visitors on other machines. They cannot start downloads or embedding.",
        ),
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="With --hosted, the one address to listen on; 127.0.0.1 behind a proxy."),
    ] = None,
) -> None:
    """Start the app in the browser."""
    if address and not hosted:
        raise CopilotError("--address needs --hosted; without it the app serves this machine alone.")
    address = _checked(address) if address else _EVERY_INTERFACE if hosted else _LOOPBACK
    _check_port(address, port)
    if chosen := catalog or os.environ.get("COPILOT_CATALOG"):
        catalog = Path(chosen).absolute()
        os.environ["COPILOT_CATALOG"] = str(catalog)
    # Indexing here reports a bad file in the terminal, and spares the first visitor the wait.
    open_copilot(catalog)
    os.environ["COPILOT_HOSTED"] = "1" if hosted else ""
    threading.Thread(target=_announce, args=(address, port, hosted), daemon=True).start()
    # Streamlit finds the theme beside the script. Its own welcome would look up this machine's public address,
    # and unless headless it asks for an email address.
    sys.argv = [
        *("streamlit", "run", str(storage.bundled("streamlit_app.py"))),
        *(f"--server.address={address}", f"--server.port={port}"),
        *("--server.headless=true", "--server.fileWatcherType=none", "--logger.hideWelcomeMessage=true"),
        # Another site can point its own name at 127.0.0.1.
        *(f"--server.allowedHosts={name}" for name in (_LOOPBACK, "localhost") if not hosted),
    ]
    runpy.run_module("streamlit", run_name="__main__")


def _checked(address: str) -> str:
    try:
        return str(IPv4Address(address))
    except ValueError:
        raise CopilotError(f"--address takes an IPv4 address such as 127.0.0.1, not {address!r}.") from None


def _check_port(address: str, port: int) -> None:
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise CopilotError(f"{address} is not an address of this machine.") from error
        cause = "is in use" if error.errno == errno.EADDRINUSE else "may not be opened"
        raise CopilotError(f"Port {port} {cause}; choose another with --port.") from error


def _announce(address: str, port: int, hosted: bool) -> None:
    everywhere = address == _EVERY_INTERFACE
    address = _LOOPBACK if everywhere else address
    while not _is_listening(address, port):
        time.sleep(0.1)
    url, reach = f"http://{address}:{port}", " and on this machine's other addresses" * everywhere
    typer.echo(f"Shopping Copilot is running at {url}{reach} (Ctrl+C stops it).")
    if hosted:
        announce_key()
    if sys.stdout.isatty() and not hosted:
        typer.launch(url)


def _is_listening(address: str, port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0
