/** Language negotiation and localized messages. */
@NullMarked
package dev.platen.site.i18n;

import org.jspecify.annotations.NullMarked;
