package dev.platen.xml.saxon.output;

import java.util.Properties;
import net.sf.saxon.Configuration;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.SequenceReceiver;
import net.sf.saxon.lib.SaxonOutputKeys;
import net.sf.saxon.lib.SerializerFactory;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.serialize.Emitter;
import net.sf.saxon.serialize.HTML50Emitter;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** Adds a {@link TextSanitizingReceiver} to each Saxon serializer, for pages and for {@code serialize()}. */
public final class SanitizingSerializerFactory extends SerializerFactory {

    public SanitizingSerializerFactory(Configuration configuration) {
        super(configuration);
    }

    /** Each output method ends with this step, after which all items have become events. */
    @Override
    public SequenceReceiver makeSequenceNormalizer(Receiver serializer, Properties output) {
        return super.makeSequenceNormalizer(new TextSanitizingReceiver(serializer, output), output);
    }

    /** Implements {@link StandardSerializer#OMIT_DEFAULT_DOCTYPE}. */
    @Override
    protected Emitter newHTMLEmitter(Properties output) {
        if (!"yes".equals(output.getProperty(StandardSerializer.OMIT_DEFAULT_DOCTYPE))
                || !SaxonOutputKeys.isHtmlVersion5(output)) {
            return super.newHTMLEmitter(output);
        }
        return new HTML50Emitter() {
            @Override
            protected void writeDocType(
                    NodeName root, String displayName, @Nullable String systemId, @Nullable String publicId)
                    throws XPathException {
                if (systemId != null || publicId != null) {
                    super.writeDocType(root, displayName, systemId, publicId);
                }
            }
        };
    }
}
