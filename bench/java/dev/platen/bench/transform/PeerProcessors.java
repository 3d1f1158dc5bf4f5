package dev.platen.bench.transform;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.s9api.XsltTransformer;

/** The peers, set up as their documentation advises. Each compiles once, and reuses its parser and output buffer. */
final class PeerProcessors {

    private final Processor saxon = new Processor(false);
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    PreparedCase prepareXsltc(Path stylesheet, byte[] document) throws TransformerException {
        Transformer transformer =
                TransformerFactory.newDefaultInstance().newTransformer(new StreamSource(stylesheet.toFile()));
        return () -> {
            output.reset();
            transformer.transform(new StreamSource(new ByteArrayInputStream(document)), new StreamResult(output));
            return output.toByteArray();
        };
    }

    PreparedCase prepareSaxon(Path stylesheet, byte[] document) throws SaxonApiException {
        XsltExecutable executable = saxon.newXsltCompiler().compile(stylesheet.toFile());
        return () -> {
            output.reset();
            XsltTransformer transformer = executable.load();
            transformer.setErrorReporter(warning -> {});
            transformer.setSource(new StreamSource(new ByteArrayInputStream(document)));
            transformer.setDestination(saxon.newSerializer(output));
            transformer.transform();
            return output.toByteArray();
        };
    }
}
