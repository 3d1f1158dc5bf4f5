package dev.platen.xml.saxon.optimizer;

import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.om.Item;
import net.sf.saxon.pattern.Pattern;
import net.sf.saxon.trans.SimpleMode;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.trans.rules.Rule;
import net.sf.saxon.tree.tiny.TinyElementImpl;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import net.sf.saxon.tree.tiny.TinyTextImpl;
import net.sf.saxon.tree.tiny.TinyTextualElement.TinyTextualElementText;
import net.sf.saxon.type.Type;
import net.sf.saxon.type.UType;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of the template rules of one mode, for nodes whose kind and name determine the rule. Thread-safe without
 * a lock: entries are immutable, and a lost entry only causes another search.
 */
final class TemplateRuleCache {

    private static final int CAPACITY = 256;
    private static final int MAX_PROBES = 8;

    private record Entry(
            int kind,
            int fingerprint,
            boolean determinedByName,
            @Nullable Rule rule) {}

    private final SimpleMode mode;
    private final @Nullable Entry[] entries = new Entry[CAPACITY];

    TemplateRuleCache(SimpleMode mode) {
        this.mode = mode;
    }

    /** As {@link SimpleMode#getRule}. */
    @Nullable
    Rule findRule(Item item, XPathContext context) throws XPathException {
        if (item instanceof TinyTextImpl || item instanceof TinyTextualElementText) {
            return findRule(Type.TEXT, -1, item, context);
        }
        if (item instanceof TinyElementImpl element) {
            return findRule(Type.ELEMENT, element.getFingerprint(), item, context);
        }
        return item instanceof TinyNodeImpl node
                ? findRule(node.getNodeKind(), node.getFingerprint(), item, context)
                : mode.getRule(item, context);
    }

    private @Nullable Rule findRule(int kind, int fingerprint, Item node, XPathContext context) throws XPathException {
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int index = (fingerprint + kind + probe) & (CAPACITY - 1);
            Entry entry = entries[index];
            if (entry == null) {
                Rule rule = mode.getRule(node, context);
                entries[index] = new Entry(kind, fingerprint, isDeterminedByName(kind, fingerprint, rule), rule);
                return rule;
            }
            if (entry.fingerprint == fingerprint && entry.kind == kind) {
                return entry.determinedByName ? entry.rule : mode.getRule(node, context);
            }
        }
        return mode.getRule(node, context);
    }

    /** Whether each candidate rule that ranks at least as high as {@code matchedRule} tests only the kind and name. */
    private boolean isDeterminedByName(int kind, int fingerprint, @Nullable Rule matchedRule) throws XPathException {
        List<Rule> rules = new ArrayList<>();
        mode.processRules(rules::add);
        return rules.stream()
                .filter(rule -> matchedRule == null || rule.compareRank(matchedRule) >= 0)
                .filter(rule -> mayMatch(rule.getPattern(), kind, fingerprint))
                .allMatch(MemoizationAllowList::isNameTest);
    }

    private static boolean mayMatch(Pattern pattern, int kind, int fingerprint) {
        int patternFingerprint = kind == Type.ELEMENT || kind == Type.ATTRIBUTE ? pattern.getFingerprint(kind) : -1;
        return pattern.getUType().overlaps(UType.fromTypeCode(kind))
                && (patternFingerprint == -1 || patternFingerprint == fingerprint);
    }
}
