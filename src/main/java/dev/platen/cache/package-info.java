/** A refresh-ahead cache: entries reload in the background on expiry, and stale values are served during an outage. */
@NullMarked
package dev.platen.cache;

import org.jspecify.annotations.NullMarked;
