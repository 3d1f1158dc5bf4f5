/** Form definitions, and the processing of a submission from its request body to a commit or a rejection. */
@NullMarked
package dev.platen.forms;

import org.jspecify.annotations.NullMarked;
