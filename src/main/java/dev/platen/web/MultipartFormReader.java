package dev.platen.web;

import dev.platen.forms.FormProperties;
import dev.platen.forms.input.FormBody;
import dev.platen.render.body.BodyDiskQuota;
import dev.platen.uploads.UploadedFile;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;

/** Receives a {@code multipart/form-data} submission to a form that has file fields. */
@Component
@ConditionalOnWebApplication
record MultipartFormReader(RequestBodyReader bodyReader, BodyDiskQuota quota, FormProperties properties) {

    static boolean isMultipart(HttpServletRequest request) {
        return StringUtils.startsWithIgnoreCase(request.getContentType(), MediaType.MULTIPART_FORM_DATA_VALUE);
    }

    /** Adds the request's values and files to {@code body}. The files may have {@code maxFileBytes} together. */
    void readInto(FormBody body, HttpServletRequest request, long maxFileBytes) {
        DataSize maxSize =
                DataSize.ofBytes(maxFileBytes + properties.max().body().toBytes());
        bodyReader.readParts(request, maxSize, part -> {
            String filename = part.getName();
            if (filename == null) {
                body.addTextPart(part.getFieldName(), part.openStream());
            } else if (filename.isEmpty()) {
                // A file input without a selection.
                body.addValue(part.getFieldName(), "");
            } else {
                body.addFile(
                        part.getFieldName(),
                        UploadedFile.read(
                                filename,
                                part.getContentType(),
                                part.openStream(),
                                quota,
                                RequestBodyReader.identifySender(request)));
            }
        });
    }
}
