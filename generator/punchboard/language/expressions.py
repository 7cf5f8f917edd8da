"""The one expression language: bare expressions and text with `{{ }}`, compiled once and run in the sandbox."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from jinja2 import Template, TemplateError, TemplateSyntaxError, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from punchboard.diagnostics import Place, Problem, quote, suggest
from punchboard.language.direct import NeedsCompiling, Step, step_for
from punchboard.language.sandbox import (
    BASIC_FUNCTIONS,
    NAMING_SANDBOX,
    SANDBOX,
    UnknownName,
    check_length,
    check_real,
    defined,
    spend,
    work,
)
from punchboard.language.translated import NAMING, for_naming
from punchboard.language.values import Record, show, variable_name

Scope = Mapping[str, Any]
"""A scope holds variables by `variable_name`, and functions as `functions` names them.

Under `_item`, `_game`, `_piece` and `_auto` stand the records that `item[...]` or `game.title` reach even when a column
hides them. An unknown variable is reported as a missing column of `_item`, if there is one.
"""

_CALL = "_call_"
_LONE_NAME = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")
_ALWAYS = ("item", "game", "piece", "auto")
_LITERALS = ("true", "false", "none")


def functions(named: Mapping[str, Callable[..., object]]) -> dict[str, Any]:
    """Make the scope entries for functions. Calls are resolved apart from values, so neither can hide the other."""
    return {_CALL + name: function for name, function in named.items()}


BASICS: Scope = functions(BASIC_FUNCTIONS)
"""Every scope starts from these functions."""


class _Rewriter(NodeTransformer):
    """Rewrites a syntax tree so that names ignore case, calls have names of their own, and loops count their steps."""

    def __init__(self, tree: nodes.Node) -> None:
        macros = () if isinstance(tree, nodes.Expr) else tree.find_all(nodes.Macro)
        self.macros = {"caller", "loop"} | {variable_name(macro.name) for macro in macros}
        self.names: set[str] = set()

    def visit_Name(self, node: nodes.Name) -> nodes.Node:
        node.name = variable_name(node.name) or "_"
        self.names.add(node.name)
        return node

    def visit_Const(self, node: nodes.Const) -> nodes.Node:
        if node.value == math.inf:
            raise TemplateSyntaxError("a number in it is far too large", node.lineno)
        return node

    def visit_NSRef(self, node: nodes.NSRef) -> nodes.Node:
        node.name = variable_name(node.name) or "_"
        return node

    def visit_Macro(self, node: nodes.Macro) -> nodes.Node:
        node.name = variable_name(node.name) or "_"
        return self.generic_visit(node)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        callee = node.node
        if isinstance(callee, nodes.Name) and variable_name(callee.name) not in self.macros:
            node.node = nodes.Const(None)
            self.generic_visit(node)
            node.node = nodes.Name(_CALL + variable_name(callee.name), "load", lineno=node.lineno)
            return node
        return self.generic_visit(node)

    def visit_Getattr(self, node: nodes.Getattr | nodes.Getitem) -> nodes.Node:
        self.generic_visit(node)
        if isinstance(node.node, nodes.Name) and node.node.name in _ALWAYS:
            node.node = _filtered(node.node, "_record", nodes.Name("_" + node.node.name, "load"))
        return node

    visit_Getitem = visit_Getattr

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = _filtered(node.iter, "_counted")
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return _filtered(_filtered(nodes.List(node.nodes, lineno=node.lineno), "join"), "_bounded")

    def visit_CondExpr(self, node: nodes.CondExpr) -> nodes.Node:
        node.expr2 = node.expr2 or nodes.Const("")
        return self.generic_visit(node)

    def visit_Assign(self, node: nodes.Assign) -> nodes.Node:
        self.generic_visit(node)
        node.node = _filtered(node.node, "_bounded")
        return node

    def refuse(self, node: nodes.Node) -> nodes.Node:
        raise TemplateSyntaxError("other files and blocks cannot be used here", node.lineno)

    visit_Include = visit_Import = visit_FromImport = visit_Extends = visit_Block = refuse


def _filtered(node: nodes.Node, name: str, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=node.lineno)


def parse_expression(source: str) -> nodes.Expr:
    """Return the expression's syntax tree, as the designer wrote it."""
    parser = Parser(SANDBOX, source, state="variable")
    tree = parser.parse_expression()
    if not parser.stream.eos:
        raise TemplateSyntaxError(f"unexpected {parser.stream.current.value!r}", parser.stream.current.lineno)
    return tree


class _NamingContext(Context):
    def resolve_or_missing(self, key: str) -> Any:
        return for_naming(super().resolve_or_missing(key))


class Program:
    """The syntax tree of an expression or a template, which is ready for the sandbox."""

    def __init__(self, tree: nodes.Node, names: frozenset[str] = frozenset()) -> None:
        self.tree, self.names = tree, names
        self.template: Template | None = None
        """Only a tree that cannot be run directly is compiled to this."""
        self._step: Step | None = None

    def prepare(self) -> Step:
        """Do the work that comes before the first run, which finds some faults."""
        if self._step is None:
            try:
                self._step = step_for(self.tree)
            except NeedsCompiling:
                self._step = self.compiled()
        return self._step

    def compiled(self) -> Step:
        tree, as_value = self.tree, isinstance(self.tree, nodes.Expr)
        if as_value:
            tree = nodes.Template([nodes.Assign(nodes.Name("_result", "store"), tree, lineno=1)], lineno=1)
        assert isinstance(tree, nodes.Template)
        tree.set_environment(SANDBOX)
        self.template = SANDBOX.from_string(tree)
        render: Any = self.template.root_render_func

        def step(context: Context) -> Any:
            text = "".join(render(context, environment=context.environment))
            return context.vars["_result"] if as_value else text

        return step

    def run(self, scope: Any) -> Any:
        """Return an expression's value, or the text that a template prints."""
        kind, sandbox = (_NamingContext, NAMING_SANDBOX) if NAMING in scope else (Context, SANDBOX)
        return self.prepare()(kind(sandbox, scope, None, {}))


def _rewritten(tree: nodes.Node) -> Program:
    rewriter = _Rewriter(tree)
    return Program(rewriter.visit(tree), frozenset(rewriter.names))


def parse_template(source: str) -> nodes.Node:
    """Return a whole file's syntax tree, ready for the sandbox, so that the caller can add to it before compiling."""
    return _rewritten(SANDBOX.parse(source)).tree


@lru_cache(maxsize=4096)
def _program_of(source: str, as_value: bool) -> Program:
    return _rewritten(parse_expression(source) if as_value else SANDBOX.parse(source))


class _Compiled:
    source: str
    place: Place | None
    names: frozenset[str]
    """These are the variables that it mentions."""

    def _parse(self, source: str, as_value: bool) -> Program:
        return _program_of(source, as_value)

    def _read(self, source: str, as_value: bool) -> Program:
        try:
            program = self._parse(source, as_value)
            program.prepare()
        except TemplateSyntaxError as error:
            message = f"cannot read {quote(self._line(error.lineno))}: {error.message}"
            raise Problem("bad-expression", message, self._place(error.lineno), _syntax_hint(source, error)) from None
        except (RecursionError, SyntaxError, MemoryError, ValueError):
            message = f"{quote(source)} is too long or too deeply nested"
            raise Problem("too-large", message, self.place, "split it into simpler parts") from None
        self.names = program.names
        return program

    def _line(self, number: int) -> str:
        lines = self.source.split("\n")
        return lines[min(number, len(lines)) - 1]

    def _place(self, line: int) -> Place | None:
        """Return the place for an error. If the source is a whole file, the place is given the line within it."""
        if self.place and self.place.line is None:
            return replace(self.place, line=line, excerpt=self._line(line).strip())
        return self.place

    def _explain(self, error: Exception, scope: Scope, template: Template | None) -> Problem:
        line, frame = 1, error.__traceback__
        while frame:
            if frame.tb_frame.f_globals.get("__jinja_template__") is template and template is not None:
                line = template.get_corresponding_lineno(frame.tb_lineno)
            frame = frame.tb_next
        return _as_problem(error, self._line(line) if self._place(line) != self.place else self.source, scope).at(
            self._place(line)
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.source!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.source, self.place)


_FAULTS = (
    Problem, UnknownName, TemplateError, ArithmeticError, AttributeError, TypeError, ValueError, LookupError,
    RecursionError,
)  # fmt: skip


class Expression(_Compiled):
    """An expression is written bare, as in `points >= 5`. Braces round the whole of it are forgiven."""

    def __init__(self, source: str, place: Place | None = None, tree: nodes.Expr | None = None) -> None:
        """With `tree`, a part of a parsed expression is compiled (and used up), and `source` only names it."""
        braced = re.fullmatch(r"\{\{((?:(?!\}\}).)*)\}\}", source.strip(), re.DOTALL)
        self.source, self.place = (braced[1] if braced else source).strip(), place
        if tree is None:
            self._program = self._read(self.source, as_value=True)
        else:
            self._program = _rewritten(tree)
            self.names = self._program.names

    def evaluate(self, scope: Scope) -> Any:
        work.steps = 0
        return self._run(scope)

    def evaluate_within(self, scope: Scope) -> Any:
        """Evaluate on behalf of the running expression, whose allowance of steps this shares."""
        spend(1)
        return self._run(scope)

    def _run(self, scope: Scope) -> Any:
        outer, work.running = work.running, (self, scope)
        try:
            result = self._program.run(scope)
            if isinstance(result, float):
                check_real(result)
            return defined(result)
        except _FAULTS as error:
            raise self._explain(error, scope, self._program.template) from None
        finally:
            work.running = outer


class Phrase(_Compiled):
    """A phrase is text that may hold `{{ }}` and `{% %}`. If its place has no line, it is a whole file."""

    def __init__(self, source: str, place: Place | None = None) -> None:
        self.source, self.place, self.names = source, place, frozenset()
        self.constant = not any(opening in source for opening in ("{{", "{%", "{##"))
        self.name: str | None = None
        """This is the variable's name if the phrase is `{{ name }}` and nothing else."""
        self._expression: Expression | None = None
        self._program: Program | None = None
        if (lone := _LONE_NAME.fullmatch(source)) and lone[1].lower() not in _LITERALS:
            self.name = variable_name(lone[1])
            self.names = frozenset([self.name])
        elif re.fullmatch(r"\{\{[^-+](?:(?!\}\}).)*[^-+]\}\}", source, re.DOTALL):
            self._expression = Expression(source, place)
            self.names = self._expression.names
        elif not self.constant:
            self._program = self._read(source, as_value=False)

    def value(self, scope: Scope) -> Any:
        """Return the result as text, unless the phrase is a single `{{ }}`, whose value keeps its type."""
        if self.name is not None:
            try:
                return for_naming(scope[self.name]) if NAMING in scope else scope[self.name]
            except KeyError:
                raise self._explain(UnknownName(self.name), scope, None) from None
        if self._expression:
            return self._expression.evaluate(scope)
        if self._program is None:
            return self.source
        work.steps = 0
        outer, work.running = work.running, (self, scope)
        try:
            text = self._program.run(scope)
            check_length(len(text))
        except _FAULTS as error:
            raise self._explain(error, scope, self._program.template) from None
        finally:
            work.running = outer
        return text

    def render(self, scope: Scope) -> str:
        value = self.value(scope)
        if isinstance(value, str):
            return value
        try:
            return SANDBOX.finalize(value)  # type: ignore[misc, no-any-return]
        except _FAULTS as error:
            raise self._explain(error, scope, None) from None


def running() -> tuple[str, Place | None, Scope]:
    """Give a function the source, place and scope of the expression that is calling it."""
    if work.running is None:
        return "", None, BASICS
    compiled, scope = work.running
    return compiled.source, compiled.place, scope


def _syntax_hint(source: str, error: TemplateSyntaxError) -> str:
    if unknown := re.match(r"No filter named '(\w+)'", error.message or ""):
        return suggest(unknown[1], sorted(name for name in SANDBOX.filters if name[0] != "_"), "filters")
    if words := re.search(r"(?:\{\{|^)\s*(\w+(?: \w+)+)\s*(?:\}\}|$)", source):
        return f"a column with spaces in its name is written {variable_name(words[1])}"
    if "unexpected char '\\\\'" in (error.message or ""):
        return "take out the \\ within the braces; some editors add one before _ and other signs"
    if source.startswith("=") and "{{" not in source:
        return "leave out the first =, which only a spreadsheet needs"
    if "'='" in (error.message or ""):
        return "compare with ==, not ="
    if re.search(r"&&|\|\||!(?!=)", source) and "{{" not in source:
        return "write and, or and not as words"
    if re.search("[“”‘’]", source) and "unexpected char" in (error.message or ""):
        return "use straight quotes round text"
    return "check that brackets and quotes are closed, and that text is in quotes"


def _as_problem(error: Exception, source: str, scope: Scope) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, UnknownName):
        return _unknown(str(error), source, scope)
    if isinstance(error, ZeroDivisionError):
        return Problem("division-by-zero", f"{quote(source)} divides by zero", hint="test the divisor first, with if")
    if isinstance(error, OverflowError | RecursionError):
        return Problem("too-large", f"{quote(source)} gives a result that is far too large", hint="use smaller numbers")
    if isinstance(error, TypeError) and "not supported between" in str(error):
        texts = [name for name in re.findall(r"\w+", source) if isinstance(scope.get(variable_name(name)), str)]
        found = f": {texts[0]} is {quote(show(scope[variable_name(texts[0])]))}" if texts else ""
        hint = f"test first, as in: {texts[0] if texts else 'cost'} is number and ..."
        return Problem("not-a-number", f"{quote(source)} compares text with a number{found}", hint=hint)
    cause = re.sub(r"^[\w.<>]+\(\) ", "the function ", str(error))
    cause = "a value is of the wrong kind" if isinstance(error, AttributeError) else cause
    hint = "check the values and the number of arguments"
    return Problem("bad-expression", f"cannot work out {quote(source)}: {cause}", hint=hint)


def _unknown(name: str, source: str, scope: Scope) -> Problem:
    if name.startswith(_CALL):
        name, known = name.removeprefix(_CALL), sorted(key[len(_CALL) :] for key in scope if key.startswith(_CALL))
        return Problem("unknown-function", f'there is no function "{name}"', hint=suggest(name, known, "functions"))
    if name in ("players", "teams"):
        example = "players: 2..4" if name == "players" else "teams: { count: 2, size: 2..3 }"
        return Problem("unknown-name", f"this game does not set {name}", hint=f"add {example} to game.yaml")
    known = [key for key in scope if not key.startswith("_")]
    hint = suggest(name, known, "names here")
    for dashed in re.findall(r"\b\w++(?:-\w+)+", source):
        if variable_name(dashed) in scope and name in variable_name(dashed):
            hint = f"write {variable_name(dashed)}: a dash means minus"
    if isinstance(item := scope.get("_item"), Record):
        missing = item.unknown_field(name).diagnostic
        return Problem(missing.code, missing.message, hint=hint)
    return Problem("unknown-name", f'nothing is called "{name}"', hint=hint)
