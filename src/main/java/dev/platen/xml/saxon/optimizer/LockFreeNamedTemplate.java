package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.expr.instruct.NamedTemplate;

/** Replaces a named template. Saxon's class takes a lock on each call, on which all renderers contend. */
final class LockFreeNamedTemplate extends NamedTemplate {

    private volatile boolean isInitialized;

    LockFreeNamedTemplate(NamedTemplate declared) {
        super(declared.getTemplateName(), declared.getPackageData().getConfiguration());
        setPackageData(declared.getPackageData());
        setSystemId(declared.getSystemId());
        setLineNumber(declared.getLineNumber());
        setContextItemRequirements(declared.getRequiredContextItemType(), declared.getContextItemOptionality());
        setStackFrameMap(declared.getStackFrameMap());
        setBody(declared.getBody());
    }

    @Override
    protected void makeBodyEvaluator() {
        if (!isInitialized) {
            super.makeBodyEvaluator();
            isInitialized = true;
        }
    }
}
