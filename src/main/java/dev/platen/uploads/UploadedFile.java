package dev.platen.uploads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.digest.Digests;
import dev.platen.render.body.BodyBuffer;
import dev.platen.render.body.BodyDiskQuota;
import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/**
 * A file of a submission, completely received but not stored yet. Not thread-safe.
 *
 * @param name the client's file name, without directories and control characters
 * @param mediaType as the client declared it, without parameters
 * @param digest identifies the name, media type and content
 * @param sender as in {@code BodyDocument}
 */
public record UploadedFile(String name, MediaType mediaType, BodyBuffer content, String digest, String sender) {

    private static final int MAX_LENGTH = 255;
    private static final Pattern DIRECTORIES = Pattern.compile("(?s).*[/\\\\]");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF]");

    /** Reads {@code in} to its end. The caller must close the {@code content} of the result. */
    public static UploadedFile read(
            String clientName, @Nullable String contentType, InputStream in, BodyDiskQuota quota, String sender)
            throws IOException {
        String name = sanitizeName(clientName);
        MediaType mediaType = parseMediaType(contentType);
        MessageDigest digest = Digests.createSha256();
        digest.update((name + "\n" + mediaType + "\n").getBytes(UTF_8));
        BodyBuffer content = BodyBuffer.readVerbatim(new DigestInputStream(in, digest), quota.getFreeBytes());
        return new UploadedFile(name, mediaType, content, HexFormat.of().formatHex(digest.digest()), sender);
    }

    /** Truncates at the start, which preserves the extension. */
    private static String sanitizeName(String clientName) {
        String name = DIRECTORIES.matcher(clientName).replaceFirst("");
        String visibleName = INVISIBLE
                .matcher(name.substring(Math.max(0, name.length() - MAX_LENGTH)))
                .replaceAll("_")
                .strip();
        return visibleName.isEmpty() ? "file" : visibleName;
    }

    private static MediaType parseMediaType(@Nullable String contentType) {
        try {
            MediaType type = MediaType.parseMediaType(requireNonNullElse(contentType, ""));
            MediaType bareType = new MediaType(type.getType(), type.getSubtype());
            return bareType.isConcrete() && bareType.toString().length() <= MAX_LENGTH
                    ? bareType
                    : MediaType.APPLICATION_OCTET_STREAM;
        } catch (InvalidMediaTypeException e) {
            return MediaType.APPLICATION_OCTET_STREAM;
        }
    }
}
