"""What an author writes: exercises and questions. Texts are Markdown, marked with `N_`."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer, and what to tell a student whose function does the same on every case."""

    wrong: Function
    message: str


@dataclass(frozen=True)
class Exercise:
    """A function for the student to write, under the name and arguments of `solution`.

    `cases` are tuples of arguments, smallest first. Numbers must agree to a relative 1e-7 or
    within `tolerance`. With `quiet`, an overflow or a log(0) on the way counts as a failure.
    `also_right` are differently written answers, which the tests require to pass.
    """

    title: str
    solution: Function
    cases: Sequence[tuple[Any, ...]]
    hints: Sequence[str]
    reason: str
    mistakes: Sequence[Mistake] = ()
    also_right: Sequence[Function] = ()
    tolerance: float = 1e-9
    quiet: bool = False

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def arguments(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def header(self) -> str:
        return f"def {self.name}({', '.join(self.arguments)}):"

    def worked_code(self) -> str:
        """The solution as a student would type it, with no type annotations."""
        source = textwrap.dedent(inspect.getsource(self.solution))
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef)
        header_end = (definition.returns or definition).lineno
        return "\n".join([self.header, *source.splitlines()[header_end:]])


@dataclass(frozen=True)
class Answer:
    """One choice of a question, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """Something to predict before looking."""

    text: str
    answers: Sequence[Answer]
