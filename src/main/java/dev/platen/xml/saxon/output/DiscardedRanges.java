package dev.platen.xml.saxon.output;

import java.util.Arrays;
import net.sf.saxon.trans.XPathException;

/**
 * Disjoint byte ranges to remove from an {@link OutputBuffer}. They let a streaming writer emit markup that depends on
 * later events, such as indentation, and retract it in linear time.
 */
final class DiscardedRanges {

    /** Each has its start offset in the high half, and its end offset in the low half. */
    private long[] ranges = new long[16];

    private int count;

    void add(int start, int end) {
        if (count == ranges.length) {
            ranges = Arrays.copyOf(ranges, 2 * count);
        }
        ranges[count++] = (long) start << Integer.SIZE | end;
    }

    /** Moves the most recently added ranges that start at or after {@code offset} to {@code target}. */
    void moveTail(int offset, DiscardedRanges target) {
        for (; count > 0 && getStart(count - 1) >= offset; count--) {
            target.add(getStart(count - 1), (int) ranges[count - 1]);
        }
    }

    void removeFrom(OutputBuffer out) throws XPathException {
        if (count == 0) {
            return;
        }
        Arrays.sort(ranges, 0, count);
        byte[] bytes = out.ensureCapacity(0);
        int size = getStart(0);
        for (int i = 0; i < count; i++) {
            int retainedStart = (int) ranges[i];
            int length = (i + 1 < count ? getStart(i + 1) : out.getSize()) - retainedStart;
            System.arraycopy(bytes, retainedStart, bytes, size, length);
            size += length;
        }
        out.setSize(size);
    }

    private int getStart(int index) {
        return (int) (ranges[index] >>> Integer.SIZE);
    }
}
