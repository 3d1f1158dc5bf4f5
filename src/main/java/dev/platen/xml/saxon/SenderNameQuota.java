package dev.platen.xml.saxon;

/**
 * The fraction of an engine's capacity for names that each sender of documents has used. A sender can use half, so the
 * other half remains for everyone else. Thread-safe.
 */
final class SenderNameQuota {

    private static final double MAX_SENDER_FRACTION = 0.5;

    /** The reload starts at this fraction, so that it normally ends before any document is rejected. */
    private static final double RELOAD_FRACTION = 0.25;

    /** Indexed by the sender's hash, which bounds the memory for any number of senders. */
    private final double[] usedFractions = new double[1024];

    private double totalUsedFraction;

    /** Charges {@code fraction} to {@code sender}, unless that is more than 1/{@code divisor} of its remaining quota. */
    synchronized boolean tryCharge(String sender, double fraction, int divisor) {
        int index = Math.floorMod(sender.hashCode(), usedFractions.length);
        if (fraction * divisor > MAX_SENDER_FRACTION - usedFractions[index]) {
            return false;
        }
        usedFractions[index] += fraction;
        totalUsedFraction += fraction;
        return true;
    }

    synchronized boolean isReloadDue() {
        return totalUsedFraction >= RELOAD_FRACTION;
    }
}
