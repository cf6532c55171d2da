"""Foundry's bonus formulas, such as `+1` or `max(1, @abilities.cha.mod)`, so far as they roll no dice."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping

from blightkeeper.engine import limits

OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
FUNCTIONS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "max": max, "min": min}
FORMULA_LENGTH = 200


def evaluate(formula: str, known: Mapping[str, int]) -> int | None:
    """The formula's value, with each `@name` taken from `known`; None if it cannot be worked out."""
    if len(formula) > FORMULA_LENGTH:
        return None
    unlabelled = re.sub(r"\[[^\]]*\]", "", formula)
    try:
        plain = re.sub(r"@([\w.]+(?:-[a-z][\w.]*)*)", lambda name: f"({known[name[1]]})", unlabelled)
        value = math.floor(_value(ast.parse(plain.strip() or "0", mode="eval").body))
    except (ArithmeticError, KeyError, SyntaxError, TypeError, ValueError):
        return None
    return value if abs(value) <= limits.NUMBER else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp():
            return OPERATORS[type(node.op)](_value(node.operand))
        case ast.BinOp():
            return OPERATORS[type(node.op)](_value(node.left), _value(node.right))
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            return FUNCTIONS[name](*map(_value, node.args))
    raise ValueError("Not arithmetic.")
