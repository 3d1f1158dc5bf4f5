/** The renderer pool: admission control, the watchdog and the Actuator endpoint. */
@NullMarked
package dev.platen.render.pool;

import org.jspecify.annotations.NullMarked;
