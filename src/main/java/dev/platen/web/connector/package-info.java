/** The page port's Tomcat connector: connection limits, slow clients, forwarded headers and shutdown. */
@NullMarked
package dev.platen.web.connector;

import org.jspecify.annotations.NullMarked;
