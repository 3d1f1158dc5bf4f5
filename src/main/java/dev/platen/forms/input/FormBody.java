package dev.platen.forms.input;

import static dev.platen.site.pages.UrlEncoding.decodeComponent;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.uploads.UploadedFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/** A request body as strings by input name. JSON is flattened to HTML input names: {@code lines[0].price}. */
public final class FormBody implements Closeable {

    static final int MAX_FILE_COUNT = 20;

    private static final int MAX_NAME_LENGTH = 300;

    private final Map<String, List<String>> texts = new LinkedHashMap<>();
    private final FormBodyLimits limits;
    private int valueCount;
    private long textBytes;

    /** The text value of a file field is the digest of its file. */
    private final List<UploadedFile> files = new ArrayList<>();

    public FormBody(FormBodyLimits limits) {
        this.limits = limits;
    }

    /**
     * Reads and parses {@code body}.
     *
     * @param length the Content-Length, or -1 if unknown
     * @throws ResponseStatusException 413 if a limit is exceeded, 415 for an unsupported media type, 400 if
     *     malformed
     */
    public static FormBody read(
            InputStream body, long length, @Nullable String mediaType, FormBodyLimits limits, String language) {
        boolean json = isJson(mediaType);
        if (!json && !StringUtils.startsWithIgnoreCase(mediaType, MediaType.APPLICATION_FORM_URLENCODED_VALUE)) {
            throw new ResponseStatusException(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/x-www-form-urlencoded or application/json.");
        }
        FormBody formBody = new FormBody(limits);
        try {
            byte[] bytes = readBytes(body, length, Math.toIntExact(limits.body().toBytes()));
            if (json) {
                formBody.addJson(bytes, language);
            } else {
                formBody.addPairs(new String(bytes, ISO_8859_1));
            }
        } catch (IOException | JacksonException | IllegalArgumentException e) {
            // The cause is omitted because its message may quote a password.
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST,
                    json ? "The body is not one JSON object." : "The body is not URL-encoded UTF-8.");
        }
        return formBody;
    }

    public static boolean isJson(@Nullable String mediaType) {
        return StringUtils.startsWithIgnoreCase(mediaType, MediaType.APPLICATION_JSON_VALUE);
    }

    private static byte[] readBytes(InputStream body, long length, int maxBytes) throws IOException {
        if (length <= maxBytes) {
            byte[] bytes = body.readNBytes(length < 0 ? maxBytes + 1 : (int) length);
            if (bytes.length <= maxBytes) {
                return bytes;
            }
        }
        throw createTooLargeException(maxBytes + " bytes");
    }

    private void addPairs(String body) throws CharacterCodingException {
        for (StringTokenizer pairs = new StringTokenizer(body, "&"); pairs.hasMoreTokens(); ) {
            String[] pair = pairs.nextToken().split("=", 2);
            addValue(decodeComponent(pair[0]), pair.length == 1 ? "" : decodeComponent(pair[1]));
        }
    }

    private void addJson(byte[] body, String language) throws IOException {
        try (JsonParser json = JsonMapper.shared().createParser(body)) {
            boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
            if (isObject) {
                addJson("", json, LenientNumberParser.getDecimalSeparator(language));
            }
            if (!isObject || json.nextToken() != null) {
                throw new IOException("the body is not a single JSON object");
            }
        }
    }

    private void addJson(String name, JsonParser json, char decimalSeparator) {
        checkNameLength(name);
        switch (json.currentToken()) {
            case START_OBJECT -> {
                for (String key = json.nextName(); key != null; key = json.nextName()) {
                    json.nextToken();
                    String suffix = RawFormData.INDEX.matcher(key).matches() ? "[" + key + "]" : "." + key;
                    addJson(name.isEmpty() ? key : name + suffix, json, decimalSeparator);
                }
            }
            case START_ARRAY -> {
                for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
                    addJson(json.currentToken().isStructStart() ? name + "[" + i + "]" : name, json, decimalSeparator);
                }
            }
            case VALUE_NULL -> addValue(name, "");
            // In JSON "." is always the decimal separator, so it is converted to that of the language.
            case VALUE_NUMBER_FLOAT -> addValue(name, formatDecimal(json).replace('.', decimalSeparator));
            default -> addValue(name, json.getString());
        }
    }

    /** A large exponent could expand to a billion digits. Such a number is left unexpanded, and fails validation. */
    private static String formatDecimal(JsonParser json) {
        return Math.abs((long) json.getDecimalValue().scale()) > 60
                ? json.getString()
                : json.getDecimalValue().stripTrailingZeros().toPlainString();
    }

    public void addValue(String name, String text) {
        checkNameLength(name);
        if (++valueCount > limits.values()) {
            throw createTooLargeException(limits.values() + " values");
        }
        texts.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(text);
    }

    /** Adds a text part of a multipart body. All text parts together are limited to {@code platen.forms.max.body}. */
    public void addTextPart(String name, InputStream content) throws IOException {
        long maxBytes = limits.body().toBytes();
        byte[] bytes = content.readNBytes(Math.toIntExact(maxBytes - textBytes + 1));
        textBytes += name.length() + bytes.length;
        if (textBytes > maxBytes) {
            throw createTooLargeException(maxBytes + " bytes of text");
        }
        addValue(name, new String(bytes, UTF_8));
    }

    /** Takes ownership of {@code file}, even if it exceeds a limit. */
    public void addFile(String name, UploadedFile file) {
        files.add(file);
        if (files.size() > MAX_FILE_COUNT) {
            throw createTooLargeException(MAX_FILE_COUNT + " files");
        }
        addValue(name, file.digest());
    }

    /** Deletes the temporary files. */
    @Override
    public void close() throws IOException {
        for (UploadedFile file : files) {
            file.content().close();
        }
    }

    private static void checkNameLength(String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw createTooLargeException(MAX_NAME_LENGTH + " characters in the name of a value");
        }
    }

    static ResponseStatusException createTooLargeException(String limit) {
        return new ResponseStatusException(HttpStatus.CONTENT_TOO_LARGE, "A form takes at most " + limit + ".");
    }

    public @Nullable String getFirstValue(String name) {
        List<String> values = texts.get(name);
        return values == null ? null : values.get(0);
    }

    /**
     * Extracts the values that {@code form} declares, and ignores the others.
     *
     * @throws ResponseStatusException 413 if the item count exceeds {@code platen.forms.max.items}
     */
    public RawFormData toFormData(FieldGroup form) {
        RawFormData formData = new RawFormData(form, "", files);
        texts.forEach(formData::putTexts);
        if (formData.countItems() > limits.items()) {
            throw createTooLargeException(limits.items() + " items");
        }
        return formData;
    }
}
