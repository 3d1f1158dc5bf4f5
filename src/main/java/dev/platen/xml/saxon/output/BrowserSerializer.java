package dev.platen.xml.saxon.output;

import dev.platen.xml.saxon.xpath1.TransformationState;
import java.util.Properties;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.trans.XPathException;

/** Serializes results so that a browser builds the DOM, in the rendering mode, that Chromium's XSLT gives. */
public final class BrowserSerializer implements ResultSerializer {

    private final BrowserOutputFormat format;
    private final boolean isXhtml1;

    /** {@code output} has the properties as the stylesheet declares them. */
    public BrowserSerializer(Properties output) {
        this.format = BrowserOutputFormat.of(output);
        this.isXhtml1 = format.hasXhtml1Doctype();
    }

    @Override
    public Result open(PipelineConfiguration pipeline, OutputBuffer out) throws XPathException {
        String method = format.method();
        if ("text".equals(method)) {
            ResultWriter writer = (text, options) -> CharacterEscaper.NONE.write(text, out);
            return new Result(new DirectOutputter(writer, pipeline), () -> "text/plain;charset=UTF-8");
        }
        BrowserEncoding encoding = new BrowserEncoding(format.encoding());
        MethodDetectingWriter.WriterFactory factory = selectedMethod -> selectedMethod.equals("html")
                ? new BrowserHtmlWriter(format, encoding, out, message -> reportDifference(message, pipeline))
                : new BrowserXmlWriter(format, isXhtml1, encoding, out);
        MethodDetectingWriter detector = new MethodDetectingWriter(factory, false);
        return new Result(
                new DirectOutputter(method == null ? detector : factory.createWriter(method), pipeline),
                () -> ("html".equals(method) || detector.isHtmlSelected() ? "text/html" : "application/xml")
                        + ";charset=" + encoding.getCharset().name());
    }

    private static void reportDifference(String message, PipelineConfiguration pipeline) {
        if (pipeline.getController() instanceof TransformationState state) {
            state.reportBrowserDifference(message);
        }
    }
}
