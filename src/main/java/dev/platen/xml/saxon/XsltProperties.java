package dev.platen.xml.saxon;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code platen.xslt}.
 *
 * @param useDeclaredVersion true runs the stylesheet that a document names as the version that it declares, even if a
 *     browser would run it as XSLT 1.0
 */
@ConfigurationProperties("platen.xslt")
public record XsltProperties(@DefaultValue("false") boolean useDeclaredVersion) {}
