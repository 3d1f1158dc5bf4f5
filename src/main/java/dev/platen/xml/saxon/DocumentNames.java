package dev.platen.xml.saxon;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.om.NamePool;
import net.sf.saxon.om.NamespaceUri;
import org.jspecify.annotations.Nullable;

/**
 * The distinct names and namespace URIs of one client's document, and how many of them Saxon has yet to intern.
 *
 * <p>Saxon frees neither until the site is reloaded, so one document may take at most 1/{@value #QUOTA_DIVISOR} of the
 * remaining capacity, and of its sender's remaining {@link SenderNameQuota}. The documents that need most are therefore
 * rejected first, and one sender leaves enough for any other sender's document.
 */
public final class DocumentNames {

    public static final int MAX_NAMES = 5_000;
    public static final int MAX_URIS = 500;

    /** Each name counts with the length of its URI, as in the name pool. */
    public static final int MAX_NAME_CHARACTERS = 240_000;

    public static final int MAX_URI_CHARACTERS = 100_000;

    private static final int QUOTA_DIVISOR = 8;
    private static final int RECENT_NAME_COUNT = 256;

    private final XmlEngine engine;
    private final NamePool pool;
    private final Map<String, Set<String>> localNamesByUri = new HashMap<>();

    /** A direct-mapped cache of pairs of URI and local name. Parsers reuse a name's string, so most lookups hit. */
    private final @Nullable String[] recentNames = new String[2 * RECENT_NAME_COUNT];

    private int nameCount;
    private long nameCharacterCount;
    private long uriCharacterCount;
    private int newNameCount;
    private long newNameCharacterCount;
    private final Set<String> newUris = new HashSet<>();

    public DocumentNames(XmlEngine engine) {
        this.engine = engine;
        this.pool = engine.getProcessor().getUnderlyingConfiguration().getNamePool();
    }

    public void addUri(String uri) {
        getLocalNames(uri);
    }

    public void addName(String uri, String localName) {
        int index = 2 * (localName.hashCode() & (RECENT_NAME_COUNT - 1));
        if (!uri.equals(recentNames[index]) || !localName.equals(recentNames[index + 1])) {
            recentNames[index] = uri;
            recentNames[index + 1] = localName;
            countName(uri, localName);
        }
    }

    private void countName(String uri, String localName) {
        if (getLocalNames(uri).add(localName)) {
            int length = uri.length() + localName.length();
            nameCount++;
            nameCharacterCount += length;
            if (newUris.contains(uri) || pool.getFingerprint(NamespaceUri.of(uri), localName) < 0) {
                newNameCount++;
                newNameCharacterCount += length;
            }
        }
    }

    private Set<String> getLocalNames(String uri) {
        Set<String> localNames = localNamesByUri.get(uri);
        if (localNames == null) {
            localNames = new HashSet<>();
            localNamesByUri.put(uri, localNames);
            uriCharacterCount += uri.length();
            if (!NamespaceRegistry.isInterned(uri)) {
                newUris.add(uri);
            }
        }
        return localNames;
    }

    public boolean exceedsDocumentLimits() {
        return nameCount > MAX_NAMES
                || nameCharacterCount > MAX_NAME_CHARACTERS
                || localNamesByUri.size() > MAX_URIS
                || uriCharacterCount > MAX_URI_CHARACTERS;
    }

    public boolean hasNewNames() {
        return newNameCount > 0 || !newUris.isEmpty();
    }

    /** Whether the new names are within the quotas. Requests the reload that frees the capacity when it is due. */
    public boolean tryAdmit(String sender) {
        NamePoolLimiter limiter = engine.getNamePoolLimiter();
        if (!limiter.hasCapacity((long) newNameCount * QUOTA_DIVISOR, newNameCharacterCount * QUOTA_DIVISOR)) {
            limiter.markExhausted();
            return false;
        }
        long newUriCharacterCount = newUris.stream().mapToLong(String::length).sum();
        if (!NamespaceRegistry.hasCapacity(
                (long) newUris.size() * QUOTA_DIVISOR, newUriCharacterCount * QUOTA_DIVISOR)) {
            NamespaceRegistry.requestSweep();
            return false;
        }
        double nameFraction = NamePoolLimiter.computeFraction(newNameCount, newNameCharacterCount);
        double uriFraction = NamespaceRegistry.computeFraction(newUris.size(), newUriCharacterCount);
        SenderNameQuota quota = limiter.getSenderQuota();
        boolean charged = quota.tryCharge(sender, Math.max(nameFraction, uriFraction), QUOTA_DIVISOR);
        if (!charged || quota.isReloadDue()) {
            // A sweep also reloads the site, but a reload alone frees no URI.
            if (uriFraction > nameFraction) {
                NamespaceRegistry.requestSweep();
            } else {
                limiter.markExhausted();
            }
        }
        return charged && newUris.stream().allMatch(NamespaceRegistry::admitUri);
    }
}
