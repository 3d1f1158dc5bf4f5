/** Security checks on the HTTP request: cookies, CSRF tokens, return paths and client identity. Needs no database. */
@NullMarked
package dev.platen.accounts.http;

import org.jspecify.annotations.NullMarked;
