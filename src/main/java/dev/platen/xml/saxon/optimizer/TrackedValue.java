package dev.platen.xml.saxon.optimizer;

import java.util.List;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.trans.XPathException;

/**
 * A computed value, with the inputs that the computation read.
 *
 * @param inputs in the order of their first use
 * @param isRequestDependent whether the computation read request state, such as a parameter, the clock or the user
 */
record TrackedValue<T>(T value, List<Input> inputs, boolean isRequestDependent) {

    /** An input that may be unchanged in another transformation, such as a file or a global variable. */
    interface Input {
        boolean isUnchangedIn(DependencyTrackingXsltController controller, XPathContext context) throws XPathException;
    }

    interface Computation<T> {
        T compute() throws XPathException;
    }

    /** Whether the value depends only on the nodes that the computation started from. */
    boolean isPure() {
        return !isRequestDependent && inputs.isEmpty();
    }

    /** Revalidates the inputs. Stops at the first change, so it reads nothing that a recomputation would not read. */
    boolean isValidIn(DependencyTrackingXsltController controller, XPathContext context) throws XPathException {
        for (Input input : inputs) {
            if (!input.isUnchangedIn(controller, context)) {
                return false;
            }
        }
        return true;
    }
}
