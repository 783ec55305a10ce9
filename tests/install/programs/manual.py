"""Prints what `help()` and `inspect` say about every public name, as JSON."""

import inspect
import json
import pydoc

import carom
import carom.debug
import carom.ldtk
import carom.tiled


def signature(thing):
    try:
        return str(inspect.signature(thing))
    except (TypeError, ValueError):
        return None


def describe(thing):
    # The body of help(). Its heading names the function's type, which is Cython's own when compiled.
    text = pydoc.plaintext.document(thing) if inspect.isroutine(thing) else None
    call = None if thing is carom.Shape else signature(thing)  # the abstract base is never called
    return {"signature": call, "docstring": inspect.getdoc(thing), "help": text}


def entries():
    for module in (carom, carom.debug, carom.ldtk, carom.tiled):
        for name in set(module.__all__) - {"compiled"}:
            thing = getattr(module, name)
            yield f"{module.__name__}.{name}", describe(thing)
            if inspect.isclass(thing):
                for member in dir(thing):
                    if not member.startswith("_"):
                        yield f"{module.__name__}.{name}.{member}", describe(getattr(thing, member))


print(json.dumps(dict(entries())))
