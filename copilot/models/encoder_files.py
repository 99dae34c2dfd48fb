"""The embedding model's files. `download_model` is the only part of semantic matching that uses the network."""

import hashlib
import logging
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from copilot.base import storage
from copilot.base.errors import CopilotError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WEIGHTS, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_SHA256 = {
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_PROBE_SECONDS = 4


def has_libraries() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub")))


def model_file(name: str) -> Path:
    return storage.home() / "models" / _REVISION[:10] / Path(name).name


def has_model() -> bool:
    return all(_is_genuine(model_file(name), name) for name in _SHA256)


def download_model() -> None:
    for name in _SHA256:
        if not _is_genuine(target := model_file(name), name):
            with storage.writing_to(target.parent):
                target.parent.mkdir(parents=True, exist_ok=True)
            storage.write_atomically(target, _fetched(name).read_bytes())


def _fetched(name: str) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils import disable_progress_bars

    # Its environment variable is read on import, which may be long past.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    with suppress(OSError):
        cached = Path(hf_hub_download(REPOSITORY, name, revision=_REVISION, local_files_only=True))
        if _is_genuine(cached, name):
            return cached
    try:
        # A download retries for minutes before it admits that the hub is out of reach.
        get_hf_file_metadata(hf_hub_url(REPOSITORY, name, revision=_REVISION), timeout=_PROBE_SECONDS)
        with disable_progress_bars():
            path = Path(hf_hub_download(REPOSITORY, name, revision=_REVISION, force_download=True))
    except Exception as error:  # The hub's client lets errors of several libraries through.
        raise CopilotError(
            f"Could not download {REPOSITORY} from Hugging Face; check the network and the free disk space."
        ) from error
    if not _is_genuine(path, name):
        raise CopilotError(f"The download of {name} from {REPOSITORY} does not match its SHA-256.")
    return path


def _is_genuine(path: Path, name: str) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == _SHA256[name]
    except OSError:
        return False
