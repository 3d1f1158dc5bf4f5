/**
 * Accounts, sessions, session state, page authorization and CSRF protection. Form steps use them through the request's
 * {@link dev.platen.accounts.RequestSecurityContext}.
 *
 * <p>Spring Security's password encoder and token masking and Spring Session's repository are called directly, not from
 * servlet filters: only the site's router knows which URLs are pages, and other requests avoid the overhead.
 */
@NullMarked
package dev.platen.accounts;

import org.jspecify.annotations.NullMarked;
