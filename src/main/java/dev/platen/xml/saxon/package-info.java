/**
 * Compiles and runs stylesheets. All use of Saxon's internals is in this package and its subpackages; other packages
 * use only s9api and {@code ExtensionFunctionDefinition}. {@code LibraryBoundaryTest} enforces this.
 *
 * <p>After an upgrade of Saxon, run all tests below {@code dev.platen.xml} with {@code xsltproc} and {@code
 * docbook-xsl} installed, and review what the compiler cannot check:
 *
 * <ul>
 * <li>Reflection: {@code NamePool.unique} ({@code NamePoolLimiterTest}) and {@code NamespaceUri.stringToNamespaceUri}
 *     ({@code NamespaceRegistryTest}).
 * <li>The sandbox: add each new function that reads a resource or starts a processor to {@code
 *     SandboxedSaxonConfiguration} ({@code FileAccessScopeTest}, {@code Xslt1RestrictionsTest}).
 * <li>{@code TransformFunction} replaces Saxon's {@code transform()} ({@code TransformFunctionTest}), and {@code
 *       Xslt1StyleNodeFactory} matches the message that disables {@code xsl:result-document} ({@code ResultDocumentsTest}).
 *   <li>Memoization: each class on {@code MemoizationAllowList} must still depend only on its operands and the focus, and
 *     {@code DependencyTrackingXsltController} must override each accessor of per-transformation state ({@code
 *     RequestIsolationTest}, {@code MemoizationTest}). A new expression class is not memoized, which {@code
 *     MemoizationCoverageTest} detects on the benchmark pages.
 * <li>Code that replaces Saxon's: the optimizer's expressions, the controller's {@code applyTemplatesDirectly} and the
 *     output writers. {@code StylesheetOptimizerTest} and {@code SerializationTest} compare them with unmodified Saxon.
 * <li>The subclassed parsers, type checker and style node factory for XSLT 1.0. The tests in {@code xslt1} compare them
 *     with libxslt.
 * <li>Message text that {@code Xslt1Compilation} and {@code StylesheetCompiler} match, and the {@code TinyTree} sizes
 *     in {@code HeapSizeEstimator}.
 * </ul>
 *
 * <p>Woodstox's internals are confined to {@code dev.platen.xml.parser}. After an upgrade, review the reflective write
 * to {@code BasicStreamReader.mDtdSystemId}, the {@code updateSymbolTable} override and the limits in {@code
 * ParserInputs}, the bootstrapper in {@code StrictXmlReader}, and the message text that {@code ParserLocator} and
 * {@code ParseErrorHandler} match ({@code BoundedXmlReaderTest}, {@code EncodingTest}, {@code SiteEntityResolverTest}).
 */
@NullMarked
package dev.platen.xml.saxon;

import org.jspecify.annotations.NullMarked;
