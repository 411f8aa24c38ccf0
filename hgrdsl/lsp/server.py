"""Speaks the Language Server Protocol."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path
from pygls.workspace import ServerTextPosition, ServerTextRange

from hgrdsl import __version__
from hgrdsl.compiler.diagnostics import Diagnostic, Report
from hgrdsl.compiler.source import Span
from hgrdsl.compiler.syntax.formatter import format_source
from hgrdsl.lsp.analysis import Analysis

_PAUSE_SECONDS = 0.15
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_Placed = types.CompletionParams | types.HoverParams | types.DefinitionParams


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("hgrc", __version__)
        self._checker = ThreadPoolExecutor(1)
        self._latest: dict[str, object] = {}
        self.feature(types.TEXT_DOCUMENT_DID_OPEN)(_check)
        self.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_check)
        self.feature(types.TEXT_DOCUMENT_DID_SAVE)(_check_all)
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_forget)
        self.feature(types.TEXT_DOCUMENT_COMPLETION)(_complete)
        self.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
        self.feature(types.TEXT_DOCUMENT_DEFINITION)(_go_to_definition)
        self.feature(types.TEXT_DOCUMENT_FORMATTING)(_format)

    def analysis(self, uri: str) -> Analysis:
        documents = self.workspace.text_documents.values()
        texts = {Path(d.path): d.source.replace("\r\n", "\n") for d in documents}
        path = Path(self.workspace.get_text_document(uri).path)
        return Analysis(path, texts.get(path, ""), texts)

    def place(self, params: _Placed) -> tuple[int, int]:
        document = self.workspace.get_text_document(params.text_document.uri)
        position = document.position_from_client_units(params.position)
        return position.line + 1, position.character + 1

    def range_of(self, at: Span) -> types.Range:
        start, end = (ServerTextPosition(at.line - 1, at.column - 1 + n) for n in (0, at.length))
        lines = at.source.text.split("\n")
        return self.workspace.position_codec.range_to_client_units(
            lines, ServerTextRange(start, end)
        )

    async def check(self, uri: str) -> None:
        """Publishes the compiler's diagnostics, then the slower ones, unless the text changes."""
        ticket = self._latest[uri] = object()
        await asyncio.sleep(_PAUSE_SECONDS)
        if self._latest.get(uri) is not ticket:
            return
        analysis, version = self.analysis(uri), self.workspace.get_text_document(uri).version
        for thorough in (False, True):
            found = await asyncio.wrap_future(self._checker.submit(analysis.diagnostics, thorough))
            if self._latest.get(uri) is not ticket:
                return
            self.publish(uri, found, version)

    def forget(self, uri: str) -> None:
        self._latest.pop(uri, None)
        self.publish(uri, [], None)

    def publish(self, uri: str, found: list[Diagnostic], version: int | None) -> None:
        diagnostics = [
            types.Diagnostic(
                self.range_of(d.at), d.text(), _SEVERITIES[d.severity], d.code, source="hgrc"
            )
            for d in found
        ]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, version)
        )


async def _check(
    ls: Server, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams
) -> None:
    await ls.check(params.text_document.uri)


async def _check_all(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    """A saved definition can fix or break any open file."""
    await asyncio.gather(
        *(ls.check(document.uri) for document in ls.workspace.text_documents.values())
    )


def _forget(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.forget(params.text_document.uri)


def _complete(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    return [
        types.CompletionItem(
            item.label, kind=types.CompletionItemKind[item.kind.title()], detail=item.detail
        )
        for item in ls.analysis(params.text_document.uri).completions(*ls.place(params))
    ]


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    text = ls.analysis(params.text_document.uri).hover(*ls.place(params))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


def _go_to_definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    analysis = ls.analysis(params.text_document.uri)
    if (at := analysis.definition(*ls.place(params))) is None:
        return None
    elsewhere = at.source.name != analysis.source.name and from_fs_path(at.source.name)
    return types.Location(elsewhere or params.text_document.uri, ls.range_of(at))


def _format(ls: Server, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    source = ls.analysis(params.text_document.uri).source
    text = format_source(source, Report())
    if text is None or text == source.text:
        return []
    lines = source.text.split("\n")
    end = ls.range_of(Span(source, len(lines), len(lines[-1]) + 1, 0)).end
    return [types.TextEdit(types.Range(types.Position(0, 0), end), text)]
