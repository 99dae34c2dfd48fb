"""What a run can be made of. Apart from the rest, so that the command line starts without loading it."""

from typing import Literal

DEFAULT_COUNT = 200

Draw = Literal["popular", "even"]
ShopperName = Literal["scripted", "reworded", "written"]
AgentName = Literal["agent", "chat", "baseline"]
# Each is a switch of Settings.
StageName = Literal[
    "questions",
    "precision_route",
    "diversity_route",
    "phrase_evidence",
    "script_evidence",
    "popularity",
    "profile",
    "shortlist",
    "semantic",
]
STAGES: dict[StageName, str] = {
    "questions": "questions",
    "precision_route": "precision route",
    "diversity_route": "diversity route",
    "phrase_evidence": "phrase evidence",
    "script_evidence": "script evidence",
    "popularity": "popularity",
    "profile": "profile",
    "shortlist": "shortlist",
    "semantic": "semantic matching",
}
