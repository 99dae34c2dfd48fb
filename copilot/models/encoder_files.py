"""The embedding model's files. `download_model` is the only part of semantic matching that uses the network."""

import hashlib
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


def has_libraries() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub")))


def model_file(name: str) -> Path:
    return storage.home() / "models" / _REVISION[:10] / Path(name).name


def has_model() -> bool:
    return all(_is_genuine(model_file(name), name) for name in _SHA256)


def download_model() -> None:
    for name in _SHA256:
        if not _is_genuine(target := model_file(name), name):
            target.parent.mkdir(parents=True, exist_ok=True)
            storage.write_atomically(target, _fetched(name).read_bytes())


def _fetched(name: str) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import disable_progress_bars

    # The second try is for a damaged copy in the hub's own cache.
    for afresh in (False, True):
        try:
            with disable_progress_bars():
                path = Path(hf_hub_download(REPOSITORY, name, revision=_REVISION, force_download=afresh))
        except Exception as error:  # The hub's client lets errors of several libraries through.
            raise CopilotError(
                f"Could not download {REPOSITORY} from Hugging Face; check the network and the free disk space."
            ) from error
        if _is_genuine(path, name):
            return path
    raise CopilotError(f"The download of {name} from {REPOSITORY} does not match its SHA-256.")


def _is_genuine(path: Path, name: str) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == _SHA256[name]
    except OSError:
        return False
