"""Every small change that can be made to one function in some source."""

import ast
import copy
import re
from itertools import zip_longest

SWAPS = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
NAMES = {"all": "any", "any": "all", "min": "max", "max": "min", "r": "c", "c": "r"}
PARTNERS = {"i": "j", "j": "i", "top": "left", "left": "top"}


def changed(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def variants(node):
    """Nodes that could stand where this one does."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield changed(node, id=NAMES[name])
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                for new in SWAPS[type(op)]:
                    yield changed(node, ops=[*ops[:i], new(), *ops[i + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(node, op=new()) for new in SWAPS.get(type(op), []))
        case ast.BoolOp(op=op, values=values):
            yield changed(node, op=SWAPS[type(op)][0]())
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield changed(node, values=rest) if rest[1:] else rest[0]
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.For(iter=items):
            for cut in ("1:", ":-1"):
                yield changed(
                    node, iter=ast.parse(f"list({ast.unparse(items)})[{cut}]").body[0].value
                )
        case ast.If():
            yield from (changed(node, test=ast.Constant(value)) for value in (True, False))
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Subscript()]) | ast.Return():
            yield ast.Pass()


def slips(node):
    """The variants, and more that students make in helpers of their own."""
    yield from variants(node)
    match node:
        case ast.comprehension(iter=items):  # a loop that is one short, at either end
            for cut in ("1:", ":-1"):
                shorter = ast.parse(f"list({ast.unparse(items)})[{cut}]").body[0].value
                yield changed(node, iter=shorter)
        case ast.Subscript(value=ast.Subscript() as row):  # swapped indexes
            yield changed(node, value=changed(row, slice=node.slice), slice=row.slice)
        case ast.Name(id=name, ctx=ast.Load()) if name in PARTNERS:  # a wrong corner
            yield changed(node, id=PARTNERS[name])
        case ast.BinOp(op=ast.Div()):
            yield changed(node, op=ast.FloorDiv())
        case ast.BinOp(left=left, right=right):  # a dropped term, factor or rule
            yield from (left, right)
        case ast.List(elts=[_, _, *_] as items, ctx=ast.Load()):
            yield from (changed(node, elts=items[:i] + items[i + 1 :]) for i in range(len(items)))
        case ast.Continue():
            yield ast.Break()
        case ast.For():  # an early return
            yield changed(node, body=[*node.body, ast.Break()])


def places(parent):
    """(setter, node) for every node below `parent`, in source order."""
    for field, value in ast.iter_fields(parent):
        for i, node in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(node, ast.AST):
                if isinstance(value, list):
                    yield (lambda new, items=value, i=i: items.__setitem__(i, new)), node
                else:
                    yield (lambda new, field=field: setattr(parent, field, new)), node
                yield from places(node)


def plain(line):
    """Python 3.10 puts parentheses on a tuple that is assigned to, and later versions do not."""
    return re.sub(r"^(for )?\(([\w, ]+)\)(?= = | in )", r"\1\2", line.strip())


def mutants(source, name, variants=variants):
    """(description, source) for each mutant of the function or method called `name`."""
    tree = function = ast.parse(source)
    for part in name.split("."):
        function = [node for node in function.body if getattr(node, "name", "") == part][-1]
    before = ast.unparse(function).splitlines()
    for put, node in list(places(function)):
        for variant in variants(node):
            put(variant)
            after = ast.unparse(function).splitlines()
            old, new = next(
                ((a, b) for a, b in zip_longest(before, after, fillvalue="end") if a != b), ("", "")
            )
            if old:
                yield f"{plain(old)}  ->  {plain(new)}", ast.unparse(tree)
        put(node)
