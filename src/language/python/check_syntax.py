"""Reports errors and warnings the way that a compiler does. Runs nothing."""
import sys
import warnings

for name in sys.argv[1:]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SyntaxWarning)
        try:
            compile(open(name, "rb").read(), name, "exec")
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            sys.exit(f"{name}:{line}: error: {getattr(error, 'msg', error)}")
    for warning in caught:
        print(f"{name}:{warning.lineno}: warning: {warning.message}")
