package dev.platen.xml.saxon.output;

import java.util.function.Supplier;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.trans.XPathException;

/** Serializes one stylesheet's results according to its {@code xsl:output}. Thread-safe. */
public interface ResultSerializer {

    /**
     * One serialization in progress.
     *
     * @param mediaType includes the charset; valid only after the result is written
     */
    record Result(Outputter outputter, Supplier<String> mediaType) {}

    Result open(PipelineConfiguration pipeline, OutputBuffer out) throws XPathException;
}
