/** The command-line interface: starts the server, or runs a command on a site. */
@NullMarked
package dev.platen.cli;

import org.jspecify.annotations.NullMarked;
