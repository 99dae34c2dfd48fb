from copilot.base.progress import portion
from copilot.catalog.store import import_catalog
from copilot.cli.terminal import CatalogOption, introduce, progress_bar, remark
from copilot.engine.core import DEMO_CATALOG
from copilot.models.embedding_build import build_embeddings


def embed(catalog: CatalogOption = None) -> None:
    """Turn on semantic matching. Downloads the model (23 MB) and embeds the catalog; resumes if interrupted."""
    with progress_bar() as progress:
        stored = import_catalog(catalog or DEMO_CATALOG, progress=portion(progress, 0, 0.02))
        build_embeddings(stored, portion(progress, 0.02, 1))
    introduce(stored)
    remark("Semantic matching is on for this catalog from its next start.")
