"""Reading a whole sum: its named parts, advantage, and the target that it is rolled against."""

from dataclasses import replace

from rules.core.errors import RuleError
from rules.core.names import suggestion
from rules.dice.mechanics.benchmarks import BENCHMARKS
from rules.dice.notation import words
from rules.dice.notation.limits import DIGITS
from rules.dice.notation.scanner import token
from rules.dice.notation.sums import SumReader, sum_of
from rules.dice.notation.tree import D20, Check, Expression, Form, Keep, Noted, Pool, pools_in

COMPARISON = token(r"(vs\.?|dc)(?![a-ce-z]|d[a-z])|(>=?|<(?!<)=?|[≥≤])")
BRACKETED_TARGET = token(r"\[ *(\d+) *\]")
BENCHMARK = token(rf"(?!df\b|(?:{words.FUNCTIONS})\()([a-z]{{2,}})\b")
PLAIN_TARGET = token(r"(\d+)(?= +(?:l\b|luc|rep|tech|d\d))")
LUCK_ON_TARGET = token(r"\d* *(?:\+|with|plus) *\d+(?:d6)? *(?:l|luck?)\b")
LAST_MODIFIER = token(rf"([+-]) *(\d{{1,{DIGITS}}})(?=\Z|[+-]\d+\Z)")
LAST_TARGET = token(rf"vs +(\d{{1,{DIGITS}}})\Z")
NO_D20 = "Advantage needs one d20, as in 1d20+5 adv. For other dice, keep some: 3d6kh2."


class CheckReader(SumReader):
    # The word for it, where that came before the label.
    advantage = ""
    # Where the sum ends, and any target begins.
    end_of_sum = 0

    def check(self) -> Check:
        scanner = self.scanner
        if scanner.has_words:
            self._take_advantage()
        terms = [(1, self.product())]
        # Most rolls end here, with a few modifiers or a plain target at most.
        while found := scanner.take(LAST_MODIFIER):
            terms.append((1 if found[1] == "+" else -1, int(found[2])))
        if scanner.position == len(scanner.text) and not self.lent_target:
            return Check(sum_of(terms))
        if found := scanner.take(LAST_TARGET):
            self.end_of_sum = found.start()
            return Check(sum_of(terms), "vs", int(found[1]))
        named = 0
        while True:
            if scanner.has_words and (name := self._name(named > 0)):
                # In `1d8 slashing + 3 + 2d6 fire` the 3 is no fire.
                while named and terms[named + 1 :] and isinstance(terms[named][1], int):
                    named += 1
                sign, part = terms[-1] if len(terms) == named + 1 else (1, sum_of(terms[named:]))
                terms[named:] = [(sign, Noted(part, name))]
                named = len(terms)
            if not (sign := self.sign()):
                break
            terms.append((sign, self.product()))
        self.end_of_sum = scanner.position
        if named == len(terms) == 1 and isinstance(only := terms[0][1], Noted):
            terms, self.lent_label = [(terms[0][0], only.inner)], only.note
        check = self._aimed(sum_of(terms))
        if named or "[" in scanner.text:
            check.has_parts = len({term.note for _, term in terms if isinstance(term, Noted)}) > 1
        return check

    def _take_advantage(self) -> None:
        if found := self.scanner.take(words.ADVANTAGE):
            self._note_advantage(found[1])

    def _note_advantage(self, word: str) -> None:
        if self.advantage:
            raise self.scanner.error("Say advantage or disadvantage once. With both, say neither.")
        self.advantage = word

    def _name(self, is_after_one: bool) -> str:
        self._take_advantage()
        scanner = self.scanner
        if not (
            found := scanner.take(words.NAME) or (is_after_one and scanner.take(words.LAST_NAME))
        ):
            return ""
        word, name = without_advantage(scanner.as_typed(found, "name").rstrip(","))
        if word:
            self._note_advantage(word)
        return name

    def _comparison(self) -> str:
        scanner = self.scanner
        if found := scanner.take(COMPARISON):
            return "vs" if found[1] else {"≥": ">=", "≤": "<="}.get(found[2], found[2])
        if scanner.has_words and (found := scanner.take(words.COMPARISON)):
            return words.COMPARING.get(found[1], "vs")
        return ""

    def _aimed(self, expression: Expression) -> Check:
        scanner = self.scanner
        if not (comparison := self._comparison()):
            lent = self.lent_target
            return (
                replace(lent, expression=expression, has_parts=False) if lent else Check(expression)
            )
        scanner.take(words.TARGET_NAME)
        benchmark = self._benchmark()
        if scanner.sees(LUCK_ON_TARGET):
            raise scanner.error("Luck goes before the target, as in 5d6 + 1 luck vs 16.")
        # In `vs 16 tech support` the target is 16, not sixteen tech dice.
        if number := scanner.take(BRACKETED_TARGET) or scanner.take(PLAIN_TARGET):
            return Check(expression, comparison, scanner.number(number[1]), benchmark)
        target = BENCHMARKS[benchmark] if benchmark else self.sum()
        return Check(expression, comparison, target, benchmark)

    def _benchmark(self) -> str:
        if not (found := self.scanner.take(BENCHMARK)):
            return ""
        if found[1].title() not in BENCHMARKS:
            hint = suggestion(found[1], BENCHMARKS)
            reason = f"A target is a number, dice or a benchmark such as Difficult.{hint}"
            raise self.scanner.error(reason, found.start())
        return found[1].title()


def without_advantage(label: str) -> tuple[str, str]:
    """The word for it, if the label starts or ends with one, and the rest."""
    if not (found := words.ADVANTAGE_IN_LABEL.search(label)):
        return "", label
    return (found[1] or found[2]).lower(), label[: found.start()] + label[found.end() :]


def pools_of(form: Form) -> list[Pool]:
    return list(pools_in(form.expression)) if isinstance(form, Check) else []


def give_advantage(form: Form, word: str) -> bool:
    """To its one d20. False if it has none, or keeps some dice already."""
    found = [each for each in pools_of(form) if each.faces == D20 and not each.own]
    if len(found) != 1 or found[0].count not in (1, 2) or found[0].keep:
        return False
    assert isinstance(form, Check)
    if form.target is not None and any(pools_in(form.target)):
        raise RuleError("Whose is the advantage? Write it on their dice: 2d20kh1 vs 1d20.")
    pool, is_highest = found[0], word.startswith("adv") != form.comparison.startswith("<")
    pool.count, pool.keep = 2, (Keep(True, is_highest, 1),)
    pool.text = f"2d{pool.text.partition('d')[2]}k{'h' if is_highest else 'l'}1"
    return True
