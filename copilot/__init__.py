"""A conversational shopping copilot. docs/development.md lists the public surface."""

from copilot.base.errors import CopilotError
from copilot.engine.core import Chat, Copilot
from copilot.engine.reply import Reply
from copilot.records.product import Product
from copilot.settings import Settings

__all__ = ["Chat", "Copilot", "CopilotError", "Product", "Reply", "Settings"]
