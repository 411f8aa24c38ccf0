"""Speaks the Language Server Protocol."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, uri_scheme
from pygls.workspace import ServerTextPosition, ServerTextRange, TextDocument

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
        # pygls would misplace an incremental change, as it ends lines at a form feed too.
        super().__init__("hgrc", __version__, types.TextDocumentSyncKind.Full)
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
        """Only a `file:` document stands in for the file at its path: a `git:` one is a copy."""
        documents = self.workspace.text_documents.values()
        files = {Path(d.path): _text_of(d) for d in documents if uri_scheme(d.uri) == "file"}
        document = self._open_document(uri)
        return Analysis(Path(document.path), _text_of(document), files)

    def place(self, params: _Placed) -> tuple[int, int]:
        text = _text_of(self._open_document(params.text_document.uri))
        lines = [f"{line}\n" for line in text.split("\n")]
        position = self.workspace.position_codec.position_from_client_units(lines, params.position)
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

    async def check_all(self) -> None:
        await asyncio.gather(*(self.check(d.uri) for d in self.workspace.text_documents.values()))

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

    def _open_document(self, uri: str) -> TextDocument:
        """One that is not open counts as empty."""
        return self.workspace.text_documents.get(unquote(uri)) or TextDocument(uri, "")


def _text_of(document: TextDocument) -> str:
    """In the protocol a line ends at CR LF, CR or LF, and nowhere else."""
    return document.source.replace("\r\n", "\n").replace("\r", "\n")


async def _check(
    ls: Server, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams
) -> None:
    await ls.check(params.text_document.uri)


async def _check_all(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    """A saved definition can fix or break any open file."""
    await ls.check_all()


async def _forget(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    """The other open files now depend on the saved text, in place of the closed one."""
    ls.forget(params.text_document.uri)
    await ls.check_all()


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
