"""Calls the system's libxslt in this process, so that no process start is measured."""

import ctypes
from collections.abc import Callable
from pathlib import Path

# xsltproc's parser options: substitute entities, load the DTD, default attributes, merge CDATA. Also no network.
PARSER_OPTIONS = 2 | 4 | 8 | 16384 | 2048


class TransformationError(Exception):
    pass


def prepare_transformation(stylesheet: Path, document: bytes) -> Callable[[], bytes]:
    """Compiles `stylesheet`, and returns a function that parses, transforms and serializes `document`."""
    library = ctypes.CDLL("libexslt.so.0")  # Its symbols include those of libxslt and libxml2.
    for function in [library.xsltParseStylesheetFile, library.xmlReadMemory, library.xsltApplyStylesheet]:
        function.restype = ctypes.c_void_p
    library.exsltRegisterAll()
    compiled = ctypes.c_void_p(library.xsltParseStylesheetFile(bytes(stylesheet)))
    if not compiled:
        raise TransformationError(f"libxslt cannot compile {stylesheet}")

    def transform() -> bytes:
        source = ctypes.c_void_p(library.xmlReadMemory(document, len(document), None, None, PARSER_OPTIONS))
        result = ctypes.c_void_p(library.xsltApplyStylesheet(compiled, source, None))
        if not result:
            raise TransformationError(f"libxslt failed on {stylesheet}")
        text, length = ctypes.c_void_p(), ctypes.c_int()
        library.xsltSaveResultToString(ctypes.byref(text), ctypes.byref(length), result, compiled)
        output = ctypes.string_at(text, length.value)
        library.free(text)
        library.xmlFreeDoc(result)
        library.xmlFreeDoc(source)
        return output

    return transform
