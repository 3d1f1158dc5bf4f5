package dev.platen.xml.saxon.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.xml.BrowserCharsets;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.saxon.trans.XPathException;

/**
 * The encoding of one result. Chromium passes the result to its parser as characters, so none is lost, but the page's
 * scripts, CSS files and forms still use the declared encoding. The response therefore has that encoding, unless it
 * lacks a character at a position where a character reference is not recognized.
 */
final class BrowserEncoding {

    /** The encodings that browsers decode as Java encodes them. */
    private static final Pattern SUPPORTED_NAMES =
            Pattern.compile("windows-(125\\d|31j)|ISO-8859-([2-8]|1[356])|KOI8-[RU]|GBK|GB18030|Big5|EUC-(JP|KR)");

    /** The characters of each encoding that are decoded to themselves. Shift_JIS encodes a yen sign as a backslash. */
    private static final Map<Charset, BitSet> REPERTOIRES = new ConcurrentHashMap<>();

    private final Charset declaredCharset;
    private Charset charset;

    BrowserEncoding(String declaredName) {
        declaredCharset = Charset.forName(declaredName);
        // Browsers have no label for some of Java's supersets, such as x-windows-949 for EUC-KR.
        charset = Stream.of(BrowserCharsets.getSuperset(declaredCharset), declaredCharset)
                .filter(candidate -> SUPPORTED_NAMES.matcher(candidate.name()).matches())
                .findFirst()
                .orElse(UTF_8);
    }

    Charset getCharset() {
        return charset;
    }

    /** Selects UTF-8 if the encoding lacks a character of {@code text}, which is written without escaping. */
    void requireCharacters(Object text) {
        if (!charset.equals(UTF_8) && !text.toString().codePoints().allMatch(getRepertoire()::get)) {
            charset = UTF_8;
        }
    }

    /** Converts {@code out} from UTF-8, and marks its encoding for a file that is read without HTTP headers. */
    void transcode(OutputBuffer out, boolean isXml) throws XPathException {
        if (charset.equals(UTF_8) && (isXml || declaredCharset.equals(UTF_8))) {
            return;
        }
        String text = new String(out.ensureCapacity(0), 0, out.getSize(), UTF_8);
        // An HTML parser reads a reference to a C1 control character as a character of windows-1252.
        if (!isXml && text.chars().anyMatch(c -> c >= 0x80 && c < 0xA0)) {
            charset = UTF_8;
        }
        out.setSize(0);
        if (charset.equals(UTF_8)) {
            // A byte order mark overrides the meta element.
            out.append(("\uFEFF" + text).getBytes(UTF_8));
            return;
        }
        if (isXml && !text.startsWith("<?xml ")) {
            out.append(("<?xml version=\"1.0\" encoding=\"" + charset.name() + "\"?>").getBytes(UTF_8));
        }
        out.append(escapeUnencodable(text).getBytes(charset));
    }

    private String escapeUnencodable(String text) {
        BitSet repertoire = getRepertoire();
        StringBuilder escaped = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (repertoire.get(c)) {
                escaped.append((char) c);
            } else {
                escaped.append("&#").append(c).append(';');
            }
        });
        return escaped.toString();
    }

    private BitSet getRepertoire() {
        return REPERTOIRES.computeIfAbsent(charset, encoding -> {
            BitSet repertoire = new BitSet();
            for (int c = 0; c <= Character.MAX_VALUE; c++) {
                String character = Character.toString(c);
                repertoire.set(c, new String(character.getBytes(encoding), encoding).equals(character));
            }
            return repertoire;
        });
    }
}
