"""A conversational shopping copilot. docs/development.md lists the public surface."""

import sys

# First, because an older Python cannot even parse the modules below.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Shopping Copilot needs Python 3.11 to 3.14, and this is Python " + sys.version.split()[0] + ".")

from copilot.base.errors import CopilotError
from copilot.engine.core import Chat, Copilot
from copilot.engine.reply import Reply
from copilot.records.product import Product
from copilot.settings import Settings

__all__ = ["Chat", "Copilot", "CopilotError", "Product", "Reply", "Settings"]
