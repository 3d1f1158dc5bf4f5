package dev.platen.uploads;

import java.security.SecureRandom;
import java.util.regex.Pattern;

/**
 * The IDs of stored files: random numbers of 16 digits. With sequential IDs, a page that named a record's key or a
 * user's number as its file column would serve another user's file.
 */
final class FileIds {

    private static final long MIN_ID = 1_000_000_000_000_000L;

    /** Exclusive. It is below 2^53, so an ID is exact as a double in XPath 1.0 and JavaScript. */
    private static final long MAX_ID = 9_000_000_000_000_000L;

    private static final Pattern ID = Pattern.compile("[1-8]\\d{15}");
    private static final SecureRandom RANDOM = new SecureRandom();

    private FileIds() {}

    static long generateId() {
        return RANDOM.nextLong(MIN_ID, MAX_ID);
    }

    static boolean isId(String text) {
        return ID.matcher(text).matches();
    }
}
