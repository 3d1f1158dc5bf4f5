/** Database-backed sessions: storage, the lookup circuit breaker and expiry. */
@NullMarked
package dev.platen.accounts.session;

import org.jspecify.annotations.NullMarked;
