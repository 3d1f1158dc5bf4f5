/** Stored accounts, password hashing and sign-in rate limits. */
@NullMarked
package dev.platen.accounts.credentials;

import org.jspecify.annotations.NullMarked;
