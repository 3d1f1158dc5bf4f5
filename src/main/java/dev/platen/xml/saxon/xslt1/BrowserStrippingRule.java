package dev.platen.xml.saxon.xslt1;

import net.sf.saxon.event.ProxyReceiver;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.Stripper;
import net.sf.saxon.om.AllElementsSpaceStrippingRule;
import net.sf.saxon.om.NoElementsSpaceStrippingRule;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.om.SpaceStrippingRule;
import net.sf.saxon.trace.ExpressionPresenter;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.SchemaType;
import org.jspecify.annotations.Nullable;

/** Applies {@code xsl:strip-space} as Chromium does, also under {@code xml:space="preserve"}. */
final class BrowserStrippingRule implements SpaceStrippingRule {

    /** Shared, because parsed documents are cached by the identity of their rule. */
    private static final SpaceStrippingRule ALL_ELEMENTS =
            new BrowserStrippingRule(AllElementsSpaceStrippingRule.INSTANCE);

    private final SpaceStrippingRule declaredRule;

    private BrowserStrippingRule(SpaceStrippingRule declaredRule) {
        this.declaredRule = declaredRule;
    }

    static SpaceStrippingRule of(@Nullable SpaceStrippingRule declaredRule) {
        if (declaredRule == null || declaredRule instanceof NoElementsSpaceStrippingRule) {
            return NoElementsSpaceStrippingRule.INSTANCE;
        }
        return declaredRule instanceof AllElementsSpaceStrippingRule
                ? ALL_ELEMENTS
                : new BrowserStrippingRule(declaredRule);
    }

    @Override
    public int isSpacePreserving(NodeName element, SchemaType type) throws XPathException {
        int action = declaredRule.isSpacePreserving(element, type);
        return action == Stripper.STRIP_DEFAULT ? Stripper.ALWAYS_STRIP : action;
    }

    @Override
    public ProxyReceiver makeStripper(Receiver next) {
        return new Stripper(this, next);
    }

    @Override
    public void export(ExpressionPresenter presenter) throws XPathException {
        declaredRule.export(presenter);
    }
}
