package dev.platen.xml.saxon.optimizer;

/** What the value of an expression may depend on. Each scope includes the inputs of those before it. */
enum ValueScope {
    /** Only the tree of the context node. The value may be memoized with that tree. */
    DOCUMENT,
    /** Also global variables, templates and site documents. Only a global variable may memoize the value. */
    STYLESHEET,
    /** Anything else. The value is never shared between renders. */
    REQUEST;

    ValueScope combineWith(ValueScope other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
