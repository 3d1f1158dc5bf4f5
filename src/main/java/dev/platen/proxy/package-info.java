/** The reverse proxy, which transforms an upstream's XML for browsers. Start at {@link dev.platen.proxy.ProxyService}. */
@NullMarked
package dev.platen.proxy;

import org.jspecify.annotations.NullMarked;
