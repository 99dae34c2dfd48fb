"""A conversational shopping copilot. docs/development.md lists the public surface."""

from copilot.catalog.product import Product
from copilot.core import Chat, Copilot
from copilot.errors import CopilotError
from copilot.turn import Reply

__all__ = ["Chat", "Copilot", "CopilotError", "Product", "Reply"]
