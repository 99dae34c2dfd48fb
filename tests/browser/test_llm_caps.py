import os

from tests.browser.serving import send
from tests.models.llm.standin import PUZZLE, StandIn, completion


def test_a_hosted_server_caps_each_visitor_through_a_reload_and_all_of_them_together(start_server, new_page):
    with StandIn() as llm:
        llm.replies = [completion({})] * 9
        settings = {"BASE_URL": llm.url, "MODEL": "stand-in", "SECONDS": 60, "VISITOR_CALLS": 2, "DAILY_CALLS": 3}
        variables = {f"COPILOT_LLM_{name}": value for name, value in settings.items()}
        server = start_server(os.environ["COPILOT_HOME"], COPILOT_HOSTED=1, **variables)
        for calls_so_far in (2, 3):
            page = new_page()
            for _ in range(3):
                page.goto(server.url)
                send(page, PUZZLE)
            assert len(llm.requests) == calls_so_far
