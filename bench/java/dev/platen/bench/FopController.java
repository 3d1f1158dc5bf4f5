package dev.platen.bench;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerException;
import javax.xml.transform.sax.SAXResult;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.TransformerFactoryImpl;
import org.apache.fop.apps.Fop;
import org.apache.fop.apps.FopFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Profile;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.xml.sax.SAXException;

/** Saxon and FOP in the usual embedding: one compiled stylesheet, one {@link FopFactory}, and SAX between them. */
@RestController
@Profile("fop")
class FopController {

    private final Templates stylesheet;
    private final FopFactory fopFactory;

    FopController(
            @Value("${stylesheet}") String stylesheetPath, @Value("${fop-configuration}") String configurationPath)
            throws IOException, SAXException, TransformerException {
        stylesheet = new TransformerFactoryImpl().newTemplates(new StreamSource(new File(stylesheetPath)));
        fopFactory = FopFactory.newInstance(new File(configurationPath));
    }

    @PostMapping(path = "/pdf", produces = MediaType.APPLICATION_PDF_VALUE)
    byte[] convertDocument(InputStream body) throws SAXException, TransformerException {
        ByteArrayOutputStream pdf = new ByteArrayOutputStream();
        Fop fop = fopFactory.newFop(MediaType.APPLICATION_PDF_VALUE, pdf);
        stylesheet.newTransformer().transform(new StreamSource(body), new SAXResult(fop.getDefaultHandler()));
        return pdf.toByteArray();
    }
}
