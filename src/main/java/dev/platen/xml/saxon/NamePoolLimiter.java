package dev.platen.xml.saxon;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.function.Supplier;
import net.sf.saxon.om.AtomicCounter;
import net.sf.saxon.om.NamePool;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.springframework.util.ReflectionUtils;

/**
 * Limits Saxon's name pool, which assigns a fingerprint to each element and attribute name, never frees one, and has
 * about a million. Names from clients or upstreams must not exhaust the fingerprints or the heap, so above the limit
 * only the site's files may add names, until the site is reloaded into a new engine.
 *
 * <p>{@link NamePool} is final and has no hook, so this class replaces its counter by reflection. The pool's monitor
 * guards the state.
 */
public final class NamePoolLimiter extends AtomicCounter {

    private static final int MAX_NAMES = 100_000;
    private static final int MAX_CHARACTERS = 4_000_000;

    /** The error of a parse or a render that needs a new name after the limit is reached. */
    public static final String LIMIT_MESSAGE = "cannot allocate a new element or attribute name: the limit of "
            + MAX_NAMES + " names or " + MAX_CHARACTERS
            + " characters is reached. Do not build names from request or upstream data";

    private static final ThreadLocal<Boolean> UNLIMITED = ThreadLocal.withInitial(() -> false);

    private final NamePool pool;
    private final SenderNameQuota senderQuota = new SenderNameQuota();
    private long characterCount;
    private volatile int nameCount;
    private volatile boolean exhausted;

    /** The fingerprint of the last counted name while its length is not in {@code characterCount}, else -1. */
    private long unmeasuredFingerprint = -1;

    private NamePoolLimiter(NamePool pool, int nextFingerprint) {
        super(nextFingerprint);
        this.pool = pool;
    }

    static NamePoolLimiter install(NamePool pool) {
        Field counterField = requireNonNull(ReflectionUtils.findField(NamePool.class, "unique", AtomicCounter.class));
        ReflectionUtils.makeAccessible(counterField);
        AtomicCounter originalCounter = (AtomicCounter) requireNonNull(ReflectionUtils.getField(counterField, pool));
        NamePoolLimiter limiter = new NamePoolLimiter(pool, (int) originalCounter.get());
        ReflectionUtils.setField(counterField, pool, limiter);
        return limiter;
    }

    /** Runs {@code action} without the limit. All of its names must come from the site's files or from Platen. */
    public static <T> T runUnlimited(Supplier<T> action) {
        Boolean wasUnlimited = UNLIMITED.get();
        UNLIMITED.set(true);
        try {
            return action.get();
        } finally {
            UNLIMITED.set(wasUnlimited);
        }
    }

    static boolean isUnlimited() {
        return UNLIMITED.get();
    }

    /** The number of names that count toward the limit. */
    public int getNameCount() {
        return nameCount;
    }

    /** Whether the next load of the site must use a new engine. */
    public boolean isExhausted() {
        return exhausted;
    }

    boolean hasCapacity(long newNameCount, long newCharacterCount) {
        synchronized (pool) {
            return newNameCount == 0
                    || (nameCount + newNameCount <= MAX_NAMES && characterCount + newCharacterCount <= MAX_CHARACTERS);
        }
    }

    /** Returns the fraction of the whole capacity that these new names need. */
    static double computeFraction(long newNameCount, long newCharacterCount) {
        return Math.max((double) newNameCount / MAX_NAMES, (double) newCharacterCount / MAX_CHARACTERS);
    }

    SenderNameQuota getSenderQuota() {
        return senderQuota;
    }

    public void markExhausted() {
        exhausted = true;
    }

    /** The pool does not pass the name, so each name's length is counted when the next one is allocated. */
    @Override
    public long getAndIncrement() {
        if (isUnlimited()) {
            return super.getAndIncrement();
        }
        if (unmeasuredFingerprint >= 0 && unmeasuredFingerprint <= NamePool.FP_MASK) {
            characterCount += pool.getClarkName((int) unmeasuredFingerprint).length();
            unmeasuredFingerprint = -1;
        }
        int count = nameCount;
        if (count >= MAX_NAMES || characterCount >= MAX_CHARACTERS) {
            markExhausted();
            throw new UncheckedXPathException(new XPathException(LIMIT_MESSAGE));
        }
        nameCount = count + 1;
        unmeasuredFingerprint = super.getAndIncrement();
        return unmeasuredFingerprint;
    }
}
