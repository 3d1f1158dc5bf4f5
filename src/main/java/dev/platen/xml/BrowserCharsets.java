package dev.platen.xml;

import java.nio.charset.Charset;

/** The encodings that browsers use for a declared one, as the WHATWG Encoding Standard defines them. */
public final class BrowserCharsets {

    private BrowserCharsets() {}

    /** Returns the superset as which a browser decodes {@code declared}, or {@code declared} if there is none. */
    public static Charset getSuperset(Charset declared) {
        return Charset.forName(
                switch (declared.name()) {
                    case "ISO-8859-1", "US-ASCII" -> "windows-1252";
                    case "ISO-8859-9" -> "windows-1254";
                    case "TIS-620", "x-iso-8859-11" -> "x-windows-874";
                    case "Shift_JIS" -> "windows-31j";
                    case "EUC-KR" -> "x-windows-949";
                    case "GB2312" -> "GBK";
                    default -> declared.name();
                });
    }
}
