/**
 * Infrastructure for commands: an application context without a web server, offline rendering and terminal output.
 */
@NullMarked
package dev.platen.headless;

import org.jspecify.annotations.NullMarked;
