"""Finds expressions in Rust source that rustfmt has laid out, where spaces surround every binary operator."""

import re

Span = tuple[int, int]

LEVELS = [
    "= += -= *= /= %= |= &= ^= <<= >>=",
    "||",
    "&&",
    "== != < > <= >=",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
    "as",
]
PRECEDENCE = {operator: level for level, operators in enumerate(LEVELS) for operator in operators.split()}


def masked(text: str) -> str:
    """The text with comments blanked and strings filled, so that only code has brackets and commas."""
    return re.sub(r'//.*|"(?:\\.|[^"\\])*"', lambda found: " _"[found[0][0] == '"'] * len(found[0]), text)


def closing(code: str, start: int) -> int:
    """Where the brackets around `start` close."""
    depth = 0
    for at in range(start, len(code)):
        depth += (code[at] in "([{") - (code[at] in ")]}")
        if depth < 0:
            return at
    return len(code)


def words(code: str, inside: int) -> list[Span]:
    """The words within the brackets around `inside`. A word includes its own brackets and its chain of calls."""
    mirrored = code[:inside][::-1].translate(str.maketrans("([{)]}", ")]}([{"))
    at, end = inside - closing(mirrored, 0), closing(code, inside)
    spans: list[Span] = []
    while at < end:
        start = at
        while at < end and not code[at].isspace() and code[at] not in ",;":
            at = closing(code, at + 1) + 1 if code[at] in "([{" else at + 1
        if at == start:
            at += 1
            spans += [(start, at)] if code[start] in ",;" else []
        elif spans and re.match(r"\.\w", code[start : start + 2]):
            spans[-1] = (spans[-1][0], at)
        else:
            spans.append((start, at))
    return spans


def word_at(code: str, at: int) -> Span:
    return next(span for span in words(code, at) if span[0] <= at < span[1])


def operation(code: str, operator: Span) -> Span:
    """The binary expression that has this operator."""
    spans = words(code, operator[0])
    levels = [PRECEDENCE.get(code[start:end], -1) for start, end in spans] + [-1, -1]
    nth = spans.index(operator)
    first, last = nth - 1, nth + 1
    while levels[first - 1] >= levels[nth]:
        first -= 2
    while levels[last + 1] > levels[nth]:
        last += 2
    return spans[first][0], spans[last][1]


def arguments(code: str, start: int) -> list[Span]:
    """The arguments of the call whose parenthesis ends at `start`."""
    end = closing(code, start)
    commas = [at for at, _ in words(code, start) if code[at] == ","]
    spans = zip([start, *(at + 1 for at in commas)], [*commas, end], strict=True)
    return [(left, right) for left, right in spans if code[left:right].strip()]
