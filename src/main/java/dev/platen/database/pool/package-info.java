/** Connection pools, connection ageing and their Actuator endpoint. */
@NullMarked
package dev.platen.database.pool;

import org.jspecify.annotations.NullMarked;
