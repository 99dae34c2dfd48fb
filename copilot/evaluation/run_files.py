"""A run on disk: one ZIP archive holding a summary and, apart from it, each session's transcript.

So a list of runs reads only summaries, and the inspector only the session that it shows.
"""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.limits import RUN_PART_BYTES
from copilot.engine.turn_format import FORMAT
from copilot.evaluation.records import Outcome, Run, Transcript
from copilot.evaluation.run_format import StoredRun, StoredTranscript, read_transcript
from copilot.evaluation.sessions import Session
from copilot.records.turn import Usage

_SUMMARY, _SESSIONS = "run.json", "sessions.jsonl"
_RUN_ID = re.compile(r"[\w-][\w .()-]{0,120}")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError, RuntimeError)
# Each with the version of its file. Any bound on this would be emptied by every listing of more runs than that.
_summaries: dict[Path, tuple[tuple[int, int, int], Run]] = {}


class Recording:
    """A run in the making. Transcripts are compressed as they come, and nothing reaches the disk until `save`."""

    def __init__(self, run: Run, sessions: Sequence[Session] = ()) -> None:
        self._run, self._content = run, io.BytesIO()
        self._archive = zipfile.ZipFile(self._content, "w", zipfile.ZIP_DEFLATED)
        self._archive.writestr(_SESSIONS, b"".join(session.as_line() for session in sessions))
        self._outcomes: list[Outcome] = list(run.outcomes)
        self._usage: Usage = run.usage

    @classmethod
    def continuing(cls, run: Run) -> "Recording":
        recording = cls(run)
        with _opened(run_path(run.id)) as archive:
            version = _format_of(archive)
            for name in map(_transcript_name, range(len(run.outcomes))):
                content = _part(archive, name)
                recording._archive.writestr(
                    name, content if version == FORMAT else _dumped(read_transcript(content, version))
                )
        return recording

    @property
    def run(self) -> Run:
        return replace(self._run, outcomes=tuple(self._outcomes), usage=self._usage)

    def add(self, transcript: Transcript) -> None:
        self._archive.writestr(_transcript_name(len(self._outcomes)), _dumped(transcript))
        self._outcomes.append(transcript.outcome)
        self._usage = sum((step.turn.usage for step in transcript.steps), self._usage)

    def save(self) -> Run:
        with self._archive as archive:
            archive.writestr(_SUMMARY, json.dumps({"format": FORMAT, **StoredRun.of(self.run).model_dump(mode="json")}))
        storage.write_atomically(run_path(self._run.id), self._content.getvalue())
        return self.run


def run_path(run_id: str) -> Path:
    if not _RUN_ID.fullmatch(run_id):
        raise CopilotError("There is no such run here.")
    return storage.folder("runs") / f"{run_id}.zip"


def load_run(run_id: str) -> Run:
    return _summary(run_path(run_id))


def delete_run(run_id: str) -> None:
    path = run_path(run_id)
    with storage.writing_to(path.parent):
        path.unlink(missing_ok=True)


def load_transcript(run: Run, sample_id: str) -> Transcript:
    (transcript,) = load_transcripts(run, [sample_id])
    return transcript


def load_transcripts(run: Run, sample_ids: Iterable[str] | None = None) -> Iterator[Transcript]:
    """Those named, or else all."""
    numbers = {outcome.sample_id: number for number, outcome in enumerate(run.outcomes)}
    with _opened(run_path(run.id)) as archive:
        version = _format_of(archive)
        for sample_id in numbers if sample_ids is None else sample_ids:
            if sample_id not in numbers:
                raise CopilotError("This run has no such session.")
            yield read_transcript(_part(archive, _transcript_name(numbers[sample_id])), version)


def load_sessions(run: Run) -> list[Session]:
    """The sessions as they were given, so that another agent can play them."""
    with _opened(run_path(run.id)) as archive:
        return [Session.model_validate_json(line) for line in _part(archive, _SESSIONS).splitlines()]


def list_runs(fingerprint: str) -> tuple[list[Run], list[str]]:
    """The runs that a visitor on this catalog may see, newest first, and a sentence for each file skipped."""
    runs, skipped = all_runs()
    return [run for run in runs if run.listed_on in (None, fingerprint)], skipped


def all_runs() -> tuple[list[Run], list[str]]:
    runs, skipped, paths = [], [], sorted(storage.home().glob("runs/[!.]*.zip"))
    for path in paths:
        try:
            if not _RUN_ID.fullmatch(path.stem):
                raise CopilotError(f"{path.name} is not named as a run is.")
            runs.append(_summary(path))
        except CopilotError as error:
            # One that was deleted meanwhile is no fault.
            skipped += [str(error)] * path.exists()
    for gone in set(_summaries.copy()) - set(paths):
        _summaries.pop(gone, None)
    return sorted(runs, key=lambda run: run.created.timestamp(), reverse=True), skipped


def _summary(path: Path) -> Run:
    try:
        status = path.stat()
    except OSError as error:
        raise CopilotError("There is no such run here.") from error
    version, known = (status.st_ino, status.st_mtime_ns, status.st_size), _summaries.get(path)
    if not known or known[0] != version:
        known = _summaries[path] = version, _read_summary(path)
    return known[1]


def _read_summary(path: Path) -> Run:
    with _opened(path) as archive:
        summary = json.loads(_part(archive, _SUMMARY))
        if summary.pop("format") > FORMAT:
            raise CopilotError(f"{path.name} was saved by a newer version of Shopping Copilot.")
        run = StoredRun.model_validate(summary).live()
        if not run.outcomes:
            raise ValueError("a run has sessions")
    # The file's name is the id, so that a run can be renamed or copied in from elsewhere.
    return replace(run, id=path.stem)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except _DAMAGE as error:
        raise CopilotError(f"{path.name} is damaged.") from error
    except OSError as error:
        raise CopilotError(f"Could not read {path.name}: {error.strerror or error}.") from error


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as part:
        return part.read(RUN_PART_BYTES)


def _format_of(archive: zipfile.ZipFile) -> int:
    return int(json.loads(_part(archive, _SUMMARY))["format"])


def _dumped(transcript: Transcript) -> str:
    return StoredTranscript.of(transcript).model_dump_json()


def _transcript_name(number: int) -> str:
    return f"transcripts/{number}.json"
