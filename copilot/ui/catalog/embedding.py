"""Embedding a catalog, at a click or by itself. The catalog is usable meanwhile, by its words alone."""

from contextlib import suppress
from functools import partial

from copilot.base import jobs
from copilot.base.errors import CopilotError
from copilot.base.jobs import Job
from copilot.catalog.store import StoredCatalog
from copilot.engine.job_kinds import EMBEDDING
from copilot.models.embedding_build import build_embeddings
from copilot.models.embeddings import semantic_status
from copilot.models.encoder_files import has_model
from copilot.ui.common.visit import is_hosted
from copilot.ui.common.visitor import visitor_id

_STOPPING_SECONDS = 2.0


def embedding_topic(fingerprint: str) -> str:
    return f"embed {fingerprint}"


def embedding_job(catalog: StoredCatalog, *, automatic: bool = False) -> Job[None]:
    work, topic = partial(build_embeddings, catalog), embedding_topic(catalog.fingerprint)
    return Job("Semantic matching", work, EMBEDDING, topic, visitor_id(), automatic)


def embed_in_background(catalog: StoredCatalog) -> None:
    """Only where it costs no download, and none of a host's processor."""
    if not is_hosted() and semantic_status(catalog).can_build and has_model():
        # With too many jobs waiting, the page's button is still there.
        with suppress(CopilotError):
            jobs.submit(embedding_job(catalog, automatic=True))


def stop_embedding(fingerprint: str) -> None:
    for job in jobs.find(embedding_topic(fingerprint), visitor_id()):
        jobs.cancel(job, visitor_id())
        job.wait(_STOPPING_SECONDS)
        jobs.dismiss(job)
