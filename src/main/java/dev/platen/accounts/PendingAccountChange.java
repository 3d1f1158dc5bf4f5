package dev.platen.accounts;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** An account or session change whose password hashing is complete. Nothing is written until it is applied. */
@FunctionalInterface
public interface PendingAccountChange {

    /**
     * Writes the change in the caller's transaction, and returns the account's id.
     *
     * @throws AccountException if another request took the name or changed the password meanwhile
     */
    @CanIgnoreReturnValue
    long apply();
}
