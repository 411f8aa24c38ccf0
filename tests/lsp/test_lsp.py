"""Drives `hgrc lsp` in its own process, through pygls's client."""

import asyncio
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pygls.lsp.client import LanguageClient

TEXT = """theorem halves "𝒜 title" { pattern { third(M, A, B) }
  equations { length(A, B) = 3 * lenght(A, M) }
  relation "{M}"
  example { given { third(Q, P, R); length(P, Q) = 1 } find length(P, R) = 3 }
}
"""


class Editor:
    def __init__(self, path):
        self.client = LanguageClient("test", "1")
        self.document = types.TextDocumentIdentifier(path.as_uri())
        self.version = 0
        self._published = asyncio.Queue()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params):
            self._published.put_nowait(params)

    async def enter(self, text):
        """Replaces the text, and returns the thorough diagnostics, which come second."""
        self.version += 1
        uri = self.document.uri
        if self.version == 1:
            self.open(uri, text)
        else:
            versioned = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(versioned, [change])
            )
        return await self.diagnostics()

    async def diagnostics(self):
        own = []
        while len(own) < 2:
            published = await self._published.get()
            own += [published] * (published.uri == self.document.uri)
        return own[-1].diagnostics

    def open(self, uri, text):
        item = types.TextDocumentItem(uri, "hgm", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))


@asynccontextmanager
async def editing(path):
    editor = Editor(path)
    await editor.client.start_io(sys.executable, "-m", "hgrdsl", "lsp")
    async with asyncio.timeout(120):
        params = types.InitializeParams(types.ClientCapabilities())
        capabilities = (await editor.client.initialize_async(params)).capabilities
        assert capabilities.text_document_sync.change == types.TextDocumentSyncKind.Full
        editor.client.initialized(types.InitializedParams())
        try:
            yield editor
        finally:
            await editor.client.shutdown_async(None)
            editor.client.exit(None)
            await editor.client.stop()


def test_editing_a_theorem(tmp_path):
    shared = tmp_path / "shared.hgm"
    shared.write_text(
        "\ndefine third(M, A, B) { between(A, M, B); length(M, B) = 2 * length(A, M) }"
    )

    async def scenario():
        async with editing(tmp_path / "unsaved.hgm") as editor:
            client, document = editor.client, editor.document
            [typo] = await editor.enter(TEXT)
            assert (typo.code, typo.range.start) == ("unknown-name", types.Position(1, 33))
            assert "did you mean `length`?" in typo.message

            fixed = TEXT.replace("lenght", "length")
            false = await editor.enter(fixed.replace("3 *", "4 *"))
            assert {found.code for found in false} == {"counterexample", "example-failed"}
            assert not await editor.enter(fixed)

            items = await client.text_document_completion_async(
                types.CompletionParams(document, types.Position(1, 14))
            )
            labels = {item.label for item in items}
            assert labels >= {"length", "third", "midpoint", "M", "equations"}
            assert "convex" not in labels

            async def hover(line, column):
                found = await client.text_document_hover_async(
                    types.HoverParams(document, types.Position(line, column))
                )
                return found and found.contents.value

            assert "length(point, point)" in await hover(1, 15)
            assert "between(A, M, B)" in await hover(0, 40)
            assert await hover(1, 21) == "`A`: point"
            assert await hover(4, 0) is None

            async def target(line, column):
                found = await client.text_document_definition_async(
                    types.DefinitionParams(document, types.Position(line, column))
                )
                return found.uri, found.range.start

            assert await target(0, 40) == (shared.as_uri(), types.Position(1, 7))
            # The title's first letter takes two UTF-16 units, so the column is one more than its index.
            assert await target(1, 21) == (document.uri, types.Position(0, TEXT.index("A, B") + 1))

            options = types.FormattingOptions(tab_size=2, insert_spaces=True)
            [edit] = await client.text_document_formatting_async(
                types.DocumentFormattingParams(document, options)
            )
            assert edit.new_text.splitlines()[1] == "  pattern     { third(M, A, B) }"
            assert edit.range.end == types.Position(5, 0)

    asyncio.run(scenario())


def test_a_problem_file_is_checked_too(tmp_path):
    async def scenario():
        async with editing(tmp_path / "p.hgp") as editor:
            return await editor.enter("given { triangle(A, B) }\r\nfind x")

    assert [found.code for found in asyncio.run(scenario())] == ["arity"]


def test_two_documents_with_one_path_keep_their_own_texts(tmp_path):
    async def scenario():
        async with editing(tmp_path / "k.hgm") as editor:
            await editor.enter("define   mine(A) { point(A) }")
            old = editor.document.uri.replace("file:", "git:") + "?ref=HEAD"
            editor.open(old, "define   old(A) { point(A) }")
            options = types.FormattingOptions(tab_size=2, insert_spaces=True)
            for uri, name in ((editor.document.uri, "mine"), (old, "old")):
                [edit] = await editor.client.text_document_formatting_async(
                    types.DocumentFormattingParams(types.TextDocumentIdentifier(uri), options)
                )
                assert edit.new_text.startswith(f"define {name}(A)")

    asyncio.run(scenario())


def test_lines_end_where_the_protocol_says(tmp_path):
    async def scenario():
        async with editing(tmp_path / "p.hgp") as editor:
            [typo] = await editor.enter(
                "# a\fb\u2028c\r# d\rgiven { triangle(A, B, C) }\nfind lenght(A, B)"
            )
            assert typo.range.start == types.Position(3, 5)
            found = await editor.client.text_document_hover_async(
                types.HoverParams(editor.document, types.Position(2, 10))
            )
            assert "triangle(point, point, point)" in found.contents.value

    asyncio.run(scenario())


def test_a_problem_s_relations_are_checked_again_when_their_file_closes(tmp_path):
    async def scenario():
        async with editing(tmp_path / "p.hgp") as editor:
            unsaved = (tmp_path / "mine.hgm").as_uri()
            editor.open(unsaved, "define joined(A, B) { segment(A, B) }")
            assert not await editor.enter("given { rhombus(A, B, C, D); joined(A, C) }\nfind x")
            closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(unsaved))
            editor.client.text_document_did_close(closed)
            [unknown] = await editor.diagnostics()
            assert (unknown.code, unknown.range.start) == ("unknown-name", types.Position(0, 29))

    asyncio.run(scenario())
