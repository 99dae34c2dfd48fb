"""Heavy work. Each job runs in a process of its own, so that it can be limited and stopped, and slows no page."""

from copilot.base.jobs.job import Job, Kind
from copilot.base.jobs.queue import cancel, dismiss, find, listed, submit

__all__ = ["Job", "Kind", "cancel", "dismiss", "find", "listed", "submit"]
