"""Reading arithmetic over dice and numbers, and the target it is rolled against."""

from dataclasses import replace
from typing import Literal

from rules.core.names import suggestion
from rules.dice.mechanics.benchmarks import BENCHMARKS
from rules.dice.notation import limits
from rules.dice.notation.macros import Macros
from rules.dice.notation.pools import read_term
from rules.dice.notation.scanner import Scanner, token
from rules.dice.notation.tree import Brackets, Check, Expression, Line, Noted, Pool, Product, Sum

SIGNS = token(r"[+-][ +-]*")
# An x multiplies only if something to multiply follows: `3d6 x-ray` has a label.
TIMES = token(r"([*/]|x(?= *-?(?:[\d(]|d[\d%]|df\b)))")
OPEN, CLOSE = token(r"\("), token(r"\)")
NOTE = token(r"\[([^\[\];]*)\]")
COMPARISON = token(r"(vs\.?|dc)(?![a-ce-z]|d[a-z])|(>=?|<(?!<)=?|[≥≤])")
BRACKETED_TARGET = token(r"\[ *(\d+) *\]")
BENCHMARK = token(r"(?!df\b)([a-z]{2,})\b")
PLAIN_TARGET = token(r"(\d+)(?= +(?:l\b|luc|rep|tech))")
LUCK_ON_TARGET = token(r"\d* *\+ *\d+(?:d6)? *(?:l|luck?)\b")


class SumReader:
    def __init__(self, scanner: Scanner, macros: Macros) -> None:
        self.scanner = scanner
        self.dice_asked = 0
        # A macro in a sum lends its label and its target, if the roll has none of its own.
        self.lent_label = ""
        self._lent_target: Check | None = None
        self._macros = macros

    def check(self) -> Check:
        expression = self._sum()
        if not (found := self.scanner.take(COMPARISON)):
            lent = self._lent_target
            return replace(lent, expression=expression) if lent else Check(expression)
        comparison = "vs" if found[1] else {"≥": ">=", "≤": "<="}.get(found[2], found[2])
        benchmark = self._benchmark()
        if self.scanner.sees(LUCK_ON_TARGET):
            raise self.scanner.error("Luck goes before the target, as in 5d6 + 1 luck vs 16.")
        # In `vs 16 tech support` the target is 16, not sixteen tech dice.
        if number := self.scanner.take(BRACKETED_TARGET) or self.scanner.take(PLAIN_TARGET):
            return Check(expression, comparison, self.scanner.number(number[1]), benchmark)
        target = BENCHMARKS[benchmark] if benchmark else self._sum()
        return Check(expression, comparison, target, benchmark)

    def _benchmark(self) -> str:
        if not (found := self.scanner.take(BENCHMARK)):
            return ""
        if found[1].title() not in BENCHMARKS:
            hint = suggestion(found[1], BENCHMARKS)
            reason = f"A target is a number, dice or a benchmark such as Difficult.{hint}"
            raise self.scanner.error(reason, found.start())
        return found[1].title()

    def _sum(self) -> Expression:
        terms = [(1, self._product())]
        while found := self.scanner.take(SIGNS):
            terms.append((_sign_of(found[0]), self._product()))
        return terms[0][1] if len(terms) == 1 else Sum(tuple(terms))

    def _product(self) -> Expression:
        first = self._term()
        rest: list[tuple[Literal["*", "/"], Expression]] = []
        while found := self.scanner.take(TIMES):
            rest.append(("/" if found[1] == "/" else "*", self._term()))
        return Product(first, tuple(rest)) if rest else first

    def _term(self) -> Expression:
        scanner = self.scanner
        term: Expression | None = read_term(scanner)
        if term is None:
            term = self._compound_term()
        elif type(term) is Pool:
            self.dice_asked += term.count
        if not (found := scanner.take(NOTE)):
            return term
        return Noted(term, " ".join(scanner.typed[found.start(1) : found.end(1)].split()))

    def _compound_term(self) -> Expression:
        scanner, start = self.scanner, self.scanner.position
        if found := scanner.take(SIGNS):
            return Sum(((-1, self._term()),)) if _sign_of(found[0]) < 0 else self._term()
        if scanner.take(OPEN):
            return self._brackets(start)
        if lines := self._macros.take(scanner):
            return self._macro_term(lines, start)
        raise scanner.error("I expected dice or a number here, such as 3d6 or 2.")

    def _macro_term(self, lines: list[Line], start: int) -> Expression:
        line, check = lines[0], lines[0].form
        if len(lines) > 1 or line.repeats > 1 or not isinstance(check, Check):
            raise self.scanner.error("That macro is not one sum, so it must stand alone.", start)
        self.dice_asked += line.dice_asked
        self.lent_label = self.lent_label or line.label
        self._lent_target = self._lent_target or (check if check.comparison else None)
        inner = check.expression
        return Brackets(inner) if isinstance(inner, Sum | Product) else inner

    def _brackets(self, start: int) -> Brackets:
        self._macros.depth += 1
        if self._macros.depth > limits.BRACKETS:
            raise self.scanner.error(f"Brackets can go {limits.BRACKETS} deep at most.", start)
        inner = self._sum()
        if not self.scanner.take(CLOSE):
            raise self.scanner.error("I expected a closing bracket here.")
        self._macros.depth -= 1
        return Brackets(inner)


def _sign_of(signs: str) -> int:
    return -1 if signs.count("-") % 2 else 1
