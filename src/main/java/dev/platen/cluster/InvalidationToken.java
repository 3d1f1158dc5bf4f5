package dev.platen.cluster;

import dev.platen.sources.SourceChange;

/**
 * An invalidation that a client carries in its cookie.
 *
 * @param node the ID of the node that committed the write
 * @param number that node's time in microseconds, read after the commit; strictly increasing per node
 * @param source the source's name, or empty for all SQL sources
 */
record InvalidationToken(String node, long number, String source) {

    static InvalidationToken parse(String text) {
        String[] parts = text.split(" ", 3);
        return new InvalidationToken(parts[0], Long.parseLong(parts[1], Character.MAX_RADIX), parts[2]);
    }

    String format() {
        return node + " " + Long.toString(number, Character.MAX_RADIX) + " " + source;
    }

    SourceChangeKey toChangeKey() {
        return source.isEmpty() ? SourceChangeKey.ALL_SQL : new SourceChangeKey(SourceChange.Action.INVALIDATE, source);
    }
}
