"""A conversational shopping copilot. docs/development.md lists the public surface."""

from copilot.base.errors import CopilotError
from copilot.engine.core import Chat, Copilot
from copilot.records.product import Product
from copilot.records.turn import Reply

__all__ = ["Chat", "Copilot", "CopilotError", "Product", "Reply"]
