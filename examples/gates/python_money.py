"""A command gate that keeps true division, float() and float literals out of Python.

It reads source on standard input and prints "LINE: finding" for each breach.
"""

import ast
import sys


def findings(tree):
    for node in ast.walk(tree):
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Div):
            yield node.lineno, "divides with /"
        elif isinstance(node, ast.Name) and node.id == "float":
            yield node.lineno, "uses float"
        elif isinstance(node, ast.Constant) and isinstance(node.value, (float, complex)):
            yield node.lineno, "has a float literal"


try:
    source = ast.parse(sys.stdin.buffer.read())
except SyntaxError as error:
    # With no leading line number, no escape can cover it.
    print(f"does not parse as Python near line {error.lineno} ({error.msg})")
else:
    for line, finding in sorted(set(findings(source))):
        print(f"{line}: {finding}")
