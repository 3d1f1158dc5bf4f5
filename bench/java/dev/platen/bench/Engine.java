package dev.platen.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.Source;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.TransformerFactoryImpl;
import org.xml.sax.SAXException;

/** The ways in which {@link XsltViewController} runs its stylesheets. */
enum Engine {
    JDK,

    /** Caches a DOM per document and thread, since a DOM is not thread-safe even for reads. */
    JDK_DOM,

    SAXON,

    /** Uses Saxon's API to parse each document only once, which the JDK's engine cannot do. */
    SAXON_SHARED_TREES;

    TransformerFactory createFactory() {
        if (this != JDK && this != JDK_DOM) {
            return new TransformerFactoryImpl();
        }
        TransformerFactory factory = TransformerFactory.newDefaultInstance();
        // By default, the JDK rejects a stylesheet as large as DocBook's.
        for (String limit : List.of("xpathExprGrpLimit", "xpathExprOpLimit", "xpathTotalOpLimit")) {
            factory.setAttribute("jdk.xml." + limit, "0");
        }
        return factory;
    }

    /** Returns a thread-safe supplier of the document, for any number of transformations. */
    Supplier<Source> createSourceSupplier(byte[] xml, String uri, TransformerFactory factory)
            throws TransformerException {
        Supplier<Source> bytes = () -> new StreamSource(new ByteArrayInputStream(xml), uri);
        return switch (this) {
            case JDK, SAXON -> bytes;
            case JDK_DOM -> uri.endsWith(".xsl") ? bytes : ThreadLocal.withInitial(() -> parseDom(xml, uri))::get;
            case SAXON_SHARED_TREES -> {
                Source tree = ((TransformerFactoryImpl) factory)
                        .getConfiguration()
                        .buildDocumentTree(bytes.get())
                        .getRootNode();
                yield () -> tree;
            }
        };
    }

    private static Source parseDom(byte[] xml, String uri) {
        try {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
            parsers.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
            return new DOMSource(parsers.newDocumentBuilder().parse(new ByteArrayInputStream(xml)), uri);
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new IllegalStateException(uri + " cannot be parsed", e);
        }
    }
}
