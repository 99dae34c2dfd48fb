"""The lane and the limits of each kind of heavy work."""

from copilot.base import limits
from copilot.base.jobs import Kind

IMPORT = Kind("catalogs", limits.IMPORT_SECONDS)
RUN = Kind("runs", limits.RUN_SECONDS)
DOWNLOAD = Kind("downloads", limits.RUN_SECONDS)
EMBEDDING = Kind("downloads", limits.EMBEDDING_SECONDS)


def first_look(file_bytes: int) -> Kind:
    """For a visitor's file, while they wait."""
    processor_seconds = limits.PREVIEW_SECONDS + file_bytes // limits.MEGABYTE
    return Kind("previews", limits.SILENT_JOB_SECONDS, limits.PREVIEW_BYTES, processor_seconds)
