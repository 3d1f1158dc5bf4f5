package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.util.Map;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.s9api.XsltTransformer;

/** Unmodified Saxon: the reference for each component that Platen replaces. */
public final class PlainSaxon {

    private static final Processor PROCESSOR = new Processor(false);

    private final XsltExecutable executable;

    public PlainSaxon(String stylesheet) throws SaxonApiException {
        XsltCompiler compiler = PROCESSOR.newXsltCompiler();
        compiler.setErrorReporter(error -> {});
        executable = compiler.compile(new StreamSource(new StringReader(stylesheet)));
    }

    /** The result, read as UTF-8. */
    public String render(String document, Map<String, String> parameters) throws SaxonApiException {
        XsltTransformer transformer = executable.load();
        transformer.setErrorReporter(error -> {});
        parameters.forEach((name, value) -> transformer.setParameter(new QName(name), new XdmAtomicValue(value)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        transformer.setSource(new StreamSource(new StringReader(document)));
        transformer.setDestination(PROCESSOR.newSerializer(bytes));
        transformer.transform();
        return bytes.toString(UTF_8);
    }
}
