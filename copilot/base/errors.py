class CopilotError(Exception):
    """Something the user can put right. The message is one sentence that names the cause."""
