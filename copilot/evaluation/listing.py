"""Who sees which run. A run quotes its catalog, so it is shown only to those who can open that."""

from collections.abc import Set
from dataclasses import dataclass

from copilot.base.errors import CopilotError
from copilot.evaluation.records import Run
from copilot.evaluation.run_files import list_runs, load_run

_NO_SUCH_RUN = "There is no such run here."


@dataclass(frozen=True)
class Viewer:
    # Fingerprints: of the catalog in use, and of the others that they can open.
    catalog: str
    # None for the machine's own user, who can open everything on it.
    others: Set[str] | None

    def runs(self) -> tuple[list[Run], list[str]]:
        """Newest first, and a sentence for each file skipped."""
        runs, skipped = list_runs(self.catalog)
        # An unreadable file does not say whose it is.
        return [run for run in runs if self._may_see(run)], skipped if self.others is None else []

    def open(self, run_id: str) -> Run:
        """Another's run is refused in the same words as one that does not exist."""
        try:
            run = load_run(run_id)
        except CopilotError as error:
            if self.others is None:
                raise
            raise CopilotError(_NO_SUCH_RUN) from error
        if not self._may_see(run):
            raise CopilotError(_NO_SUCH_RUN)
        return run

    def _may_see(self, run: Run) -> bool:
        # A results file names no catalog, and belongs to the one that it was opened on.
        catalog = run.fingerprint or run.listed_on
        return self.others is None or catalog == self.catalog or catalog in self.others
