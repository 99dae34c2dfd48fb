"""The key to the review page of a hosted server. It is new at each start, and is never stored."""

import secrets

_KEY = secrets.token_urlsafe(18)
_announced = False


def announce_key() -> None:
    """Prints it, once."""
    global _announced
    if not _announced:
        _announced = True
        print(f"The key to the review page, at /review: {_KEY}", flush=True)


def is_host_key(text: str) -> bool:
    return secrets.compare_digest(text.strip().encode(errors="replace"), _KEY.encode())
