"""Both servers, through the SDK's own client."""

import json
import os
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.web.mcp.serving import fill, serving
from tests.web.sites import job


async def answer(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    return result.content[0].text if result.is_error else result.structured_content


async def read_only_by_tool(client):
    return {tool.name: tool.annotations.read_only_hint for tool in (await client.list_tools()).tools}


def titles(found):
    return sorted(posting["title"] for posting in found["postings"])


def test_the_owner_works_through_the_queue(sites, tmp_path):
    engineer, nurse = sites.list(job("Data Engineer"), job("Nurse", text="<p>Ward work.</p>"))
    program, stray = str(Path(sys.executable).with_name("jobspiders")), []
    home = {"JOBSPIDERS_HOME": str(sites.home.path)}
    server = StdioServerParameters(command=program, args=["mcp"], env=os.environ | home)

    async def note(message):
        stray.append(message)  # anything printed to standard output arrives here

    async def session():
        async with Client(server, message_handler=note) as client:
            hints = await read_only_by_tool(client)
            reading, writing = ("search", "show", "queue", "why", "compare_cv"), ("mark", "undo", "draft_application")
            assert hints == dict.fromkeys(reading, True) | dict.fromkeys(writing, False)
            assert titles(await answer(client, "search", text="nurse", place="Germany")) == ["Nurse"]
            assert (await answer(client, "show", id=nurse[:6]))["text"] == "Ward work."
            assert titles(await answer(client, "queue")) == ["Data Engineer", "Nurse"]
            await answer(client, "mark", id=engineer, decision="applied", note="By referral")
            assert (await answer(client, "show", id=engineer))["application"]["stage"] == "applied"
            assert "Nothing was changed" in await answer(client, "mark", id=engineer, decision="clear")
            cleared = await answer(client, "mark", id=engineer, decision="clear", confirmed=True)
            assert (await answer(client, "show", id=engineer))["application"] is None
            await answer(client, "undo", change=cleared["change"])
            assert (await answer(client, "show", id=engineer))["application"]["stage"] == "applied"
            assert titles(await answer(client, "queue")) == ["Nurse"]
            assert "No CV is stored" in (await answer(client, "compare_cv", id=nurse))["warning"]
            unknown = await answer(client, "why", id="https://boards.greenhouse.io/fernhollow/jobs/5120934")
            assert (unknown["answer"], unknown["posting"]) == ("not_watched", None)
            assert "No posting has the id" in await answer(client, "mark", id="zzzz", decision="skipped")
            assert "No stored posting has the URL" in await answer(client, "show", id="https://quillmark.example/0")
            assert "'skipped'" in await answer(client, "mark", id=nurse, decision="maybe")

            sites.list(job("Night Nurse"), source="ashby")
            sites.home.profile_path.write_text("---\nprefilter:\n  exclude_titles: [nurse]\n---\n")
            assert titles(await answer(client, "search", text="nurse")) == ["Night Nurse", "Nurse"]
            assert titles(await answer(client, "search", text="nurse", source="ashby")) == ["Night Nurse"]
            assert (await answer(client, "why", id=nurse))["answer"] == "filtered"

    anyio.run(session)
    assert (sites.record(engineer).note, stray) == ("By referral", [])


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_public_can_only_read_what_is_public(sites, mode):
    public, hidden = fill(sites)

    async def session(url):
        async with Client(f"{url}/mcp", mode=mode) as client:
            assert await read_only_by_tool(client) == {"search": True, "show": True}
            found, shown = await answer(client, "search", text="engineer"), await answer(client, "show", id=public)
            assert (titles(found), shown["pay"]["max"]) == (["Data Engineer"], 95000)
            assert "SECRET" not in json.dumps([found, shown])
            assert shown.keys().isdisjoint({"score", "decision", "verdict", "filtered"})
            for each in hidden:
                assert "No listed posting" in await answer(client, "show", id=each)
            assert "Unknown tool" in await answer(client, "mark", id=public, decision="skipped")
            assert "at most 500 characters" in await answer(client, "search", text="x" * 501)

    with serving(sites.app(public=True)) as url:
        anyio.run(session, url)


def test_limits_of_the_public_server(sites):
    sites.configure("[site]\napi_per_minute = 4\n")
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    with sites.public() as client:
        client.headers["Accept"] = "application/json, text/event-stream"
        answers = [
            client.post("/mcp", json=listing),
            client.post("/mcp", json=listing, headers={"Origin": "https://elsewhere.example"}),
            client.get("/mcp"),
            client.post("/mcp", json=[listing] * 2),  # a batch would count as one request
            client.post("/mcp", json=listing | {"params": {"x": "x" * 40_000}}),
            client.post("/mcp", json=listing),
        ]
    assert [each.status_code for each in answers] == [200, 403, 405, 400, 413, 429]
    assert "mcp-session-id" not in answers[0].headers
    assert "Retry-After" in answers[-1].headers
    assert sites.owner().post("/mcp", json=listing).status_code == 404
