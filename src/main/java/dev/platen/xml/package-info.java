/**
 * Parses XML and runs XSLT: access scopes, size limits and the cache of documents and stylesheets. This package does
 * not depend on HTTP or on the meaning of a site's files.
 */
@NullMarked
package dev.platen.xml;

import org.jspecify.annotations.NullMarked;
