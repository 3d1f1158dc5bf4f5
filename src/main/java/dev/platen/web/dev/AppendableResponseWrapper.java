package dev.platen.web.dev;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;

/** A {@code no-store} response that omits {@code Content-Length} for HTML, so that markup can be appended. */
final class AppendableResponseWrapper extends HttpServletResponseWrapper {

    private long contentLength = -1;
    private boolean hasBody;

    AppendableResponseWrapper(HttpServletResponse response) {
        super(response);
    }

    boolean isCompleteHtml() {
        return hasBody && isHtml();
    }

    private boolean isHtml() {
        return getStatus() != SC_PARTIAL_CONTENT
                && StringUtils.startsWithIgnoreCase(getContentType(), MediaType.TEXT_HTML_VALUE);
    }

    void append(String markup) throws IOException {
        super.getOutputStream().write(markup.getBytes(getCharacterEncoding()));
    }

    /** Sets the deferred {@code Content-Length} here, where the media type is known whichever was set first. */
    @Override
    public ServletOutputStream getOutputStream() throws IOException {
        hasBody = true;
        setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        if (contentLength >= 0 && !isHtml()) {
            super.setContentLengthLong(contentLength);
        }
        return super.getOutputStream();
    }

    @Override
    public void setContentLength(int contentLength) {
        setContentLengthLong(contentLength);
    }

    @Override
    public void setContentLengthLong(long contentLength) {
        this.contentLength = contentLength;
    }

    @Override
    public void setHeader(String name, String value) {
        if (!isSuppressed(name)) {
            super.setHeader(name, value);
        }
    }

    @Override
    public void addHeader(String name, String value) {
        if (!isSuppressed(name)) {
            super.addHeader(name, value);
        }
    }

    private boolean isSuppressed(String name) {
        return HttpHeaders.CONTENT_LENGTH.equalsIgnoreCase(name) && (getContentType() == null || isHtml());
    }
}
