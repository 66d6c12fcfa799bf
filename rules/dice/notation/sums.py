"""Reading arithmetic over dice and numbers."""

from rules.dice.notation import limits, words
from rules.dice.notation.advice import habit_in
from rules.dice.notation.macros import Macros
from rules.dice.notation.pools import SIDES, fault_of, read_operators, read_pool, read_term
from rules.dice.notation.scanner import Scanner, token
from rules.dice.notation.tree import (
    ANY_TOTAL,
    Brackets,
    Call,
    Check,
    Counted,
    Expression,
    Group,
    Keep,
    Line,
    Noted,
    Pool,
    Product,
    Scaling,
    Sum,
    constant_of,
    pools_in,
)

SIGNS = token(r"[+-][ +-]*")
# An x multiplies only if something to multiply follows: `3d6 x-ray` has a label.
TIMES = token(r"([*/]|x(?= *-?(?:[\d(]|d[\d%]|df\b)))")
OPEN = token(rf"({words.FUNCTIONS})? *(\(|\{{|\[\[)")
CLOSE = {"(": token(r"\)"), "{": token(r"\}"), "[[": token(r"\]\]")}
# `(1,000)` is no set.
COMMA = token(r",(?!\d{3}(?![\dd]))")
NOTE = token(r"\[([^\[\];]*)\]")
COMPUTED_SIDES = token(r"(\d*)d(?=[($@])")
LOWEST_OR_HIGHEST = token(r"(?<=-)[lh]\b")
# What a rolled count stands for in the dice that are asked for, since its odds take work to plan.
ASKED_BY_A_ROLLED_COUNT = 100
Terms = list[tuple[int, Expression]]


def sum_of(terms: Terms) -> Expression:
    return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))


def _sign_of(signs: str) -> int:
    return -1 if signs.count("-") % 2 else 1


class SumReader:
    def __init__(self, scanner: Scanner, macros: Macros) -> None:
        self.scanner = scanner
        self.dice_asked = 0
        # A macro in a sum lends its label, caution and target, if the roll has none of its own.
        self.lent_label = ""
        self.lent_caution = ""
        self.lent_target: Check | None = None
        self._macros = macros

    def sum(self) -> Expression:
        terms = [(1, self.product())]
        while sign := self.sign():
            terms.append((sign, self.product()))
        return sum_of(terms)

    def sign(self) -> int:
        """0 if none comes next."""
        scanner = self.scanner
        if found := scanner.take(SIGNS):
            return _sign_of(found[0])
        if scanner.has_words and (found := scanner.take(words.SIGN)):
            return -1 if found[1] else 1
        return 0

    def product(self) -> Expression:
        first, scanner = self.term(), self.scanner
        rest: list[tuple[Scaling, Expression]] = []
        while found := scanner.take(TIMES) or (scanner.has_words and scanner.take(words.SCALING)):
            division: Scaling = "÷" if self._macros.divides_exactly else "/"
            rest.append((division if found[1] in ("/", "divided by") else "*", self.term()))
        return Product(first, tuple(rest)) if rest else first

    def term(self) -> Expression:
        scanner = self.scanner
        term: Expression | None = read_term(scanner)
        if term is None:
            term = self._computed_sides() or self._compound_term()
        if type(term) is Pool:
            self.dice_asked += term.count
        return Noted(term, scanner.as_typed(found)) if (found := scanner.take(NOTE)) else term

    def _compound_term(self) -> Expression:
        scanner, start = self.scanner, self.scanner.position
        if found := scanner.take(SIGNS):
            return Sum(((_sign_of(found[0]), self.term()),))
        term_or_count = self._enclosed()
        if not (found := scanner.take(SIDES)):
            return term_or_count
        count = constant_of(term_or_count)
        if count is not None and count < 0:
            raise scanner.error("A count of dice cannot be below 0.", start)
        pool = read_pool(scanner, found.start(), count or 0, found[1])
        if count is None:
            self.dice_asked += ASKED_BY_A_ROLLED_COUNT if any(pools_in(term_or_count)) else 1
            return Counted(_made_whole(term_or_count, self._macros), pool)
        pool.text = f"{count}{pool.text}"
        return pool

    def _computed_sides(self) -> Pool | None:
        scanner = self.scanner
        if not (found := scanner.take(COMPUTED_SIDES)):
            return None
        if (sides := constant_of(self._enclosed())) is None:
            raise scanner.error("A die's sides are a number, or a sum of numbers.", found.end())
        pool = read_pool(scanner, scanner.position, scanner.number(found[1] or "1"), str(sides))
        pool.text = f"{found[1]}d{sides}{pool.text}"
        return pool

    def _enclosed(self) -> Expression:
        """Brackets, a set, a function or a macro."""
        scanner, start = self.scanner, self.scanner.position
        if found := scanner.take(OPEN):
            return self._brackets(found[1] or "", found[2], start)
        if lines := self._macros.take(scanner):
            return self._macro_term(lines, start)
        if scanner.sees(LOWEST_OR_HIGHEST):
            raise scanner.error("Drop the lowest or the highest as in 4d6dl1 or 4d6dh1.")
        hint = " If it is a label, put # before it." * bool(start and scanner.text[start:].strip())
        raise scanner.error(f"I expected dice or a number here, such as 3d6 or 2.{hint}")

    def _macro_term(self, lines: list[Line], start: int) -> Expression:
        line, check = lines[0], lines[0].form
        if len(lines) > 1 or line.repeats > 1 or not isinstance(check, Check):
            raise self.scanner.error("That macro is not one sum, so it must stand alone.", start)
        self.dice_asked += line.dice_asked
        self.lent_label = self.lent_label or line.label
        self.lent_caution = line.caution.reason if line.caution else self.lent_caution
        self.lent_target = self.lent_target or (check if check.comparison else None)
        inner = check.expression
        if type(inner) is Pool:  # `term` counts them.
            self.dice_asked -= inner.count
        return Brackets(inner) if isinstance(inner, Sum | Product) else inner

    def _brackets(self, function: str, opening: str, start: int) -> Expression:
        scanner, macros = self.scanner, self._macros
        if macros.depth >= limits.BRACKETS:
            raise scanner.error(f"Brackets can go {limits.BRACKETS} deep at most.", start)
        outside = macros.depth, macros.divides_exactly
        macros.depth += 1
        macros.divides_exactly |= function in ("floor", "ceil", "round")
        items = [self.sum()]
        while scanner.take(COMMA):
            items.append(self.sum())
        if not scanner.take(CLOSE[opening]):
            rest = scanner.text[scanner.position :].strip()
            hint = (
                habit_in(rest) or "Inside brackets, a name goes as 2d6[fire]." * rest[:1].isalpha()
            )
            raise scanner.error(f"I expected a closing bracket here. {hint}".strip())
        macros.depth, macros.divides_exactly = outside
        if function and (function in ("min", "max")) != (len(items) > 1):
            example = "two or more, as in max(1d6, 3)" if not items[1:] else "one, as in abs(1d6-3)"
            raise scanner.error(f"{function} takes {example}.", start)
        if items[1:]:
            return self._group(tuple(items), function, start)
        return Call(function, items[0]) if function else Brackets(items[0])

    def _group(self, items: tuple[Expression, ...], function: str, start: int) -> Group:
        scanner, end = self.scanner, self.scanner.position
        if function:
            rule = Pool("", len(items), ANY_TOTAL, keep=(Keep(True, function == "max", 1),))
            return Group(items, rule, function)
        operators, written = read_operators(scanner, ANY_TOTAL, len(items))
        rule = Pool(written, len(items), ANY_TOTAL, **operators)
        counts_fractions = rule.hits is not None and self._macros.divides_exactly
        if operators.keys() & {"reroll", "explode"} or counts_fractions:
            raise scanner.error(
                "A set's totals can be kept, dropped or counted: {1d6, 1d8}kh1.", end
            )
        if fault := fault_of(rule):
            raise scanner.error(fault, start)
        return Group(items, rule)


def _made_whole(count: Expression, macros: Macros) -> Expression:
    return Call("floor", count) if macros.divides_exactly else count
