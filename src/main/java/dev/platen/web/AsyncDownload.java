package dev.platen.web;

import dev.platen.site.files.OpenFile;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a file with the Servlet API's non-blocking I/O, so that a slow client holds no thread. */
final class AsyncDownload implements WriteListener, AsyncListener {

    private static final Logger log = LoggerFactory.getLogger(AsyncDownload.class);

    private static final int BUFFER_BYTES = 16 * 1024;

    private final OpenFile file;
    private final InputStream input;
    private final ServletOutputStream output;
    private final AsyncContext context;
    private final byte[] buffer = new byte[BUFFER_BYTES];

    private AsyncDownload(OpenFile file, ServletOutputStream output, AsyncContext context) {
        this.file = file;
        this.input = file.openStream();
        this.output = output;
        this.context = context;
    }

    /** Sends {@code file} as the body after the servlet has returned, and then closes it. */
    static void startDownload(OpenFile file, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        ServletOutputStream output = response.getOutputStream();
        AsyncContext context = request.startAsync();
        // No limit on the whole download. The connector's write timeout still ends a stalled one.
        context.setTimeout(0);
        AsyncDownload download = new AsyncDownload(file, output, context);
        context.addListener(download);
        output.setWriteListener(download);
    }

    @Override
    public void onWritePossible() throws IOException {
        while (output.isReady()) {
            int byteCount = input.read(buffer);
            if (byteCount < 0) {
                context.complete();
                return;
            }
            output.write(buffer, 0, byteCount);
        }
    }

    @Override
    public void onError(Throwable failure) {
        log.debug("The download of {} was aborted", file.getPath(), failure);
        context.complete();
    }

    @Override
    public void onComplete(AsyncEvent event) throws IOException {
        file.close();
    }

    @Override
    public void onError(AsyncEvent event) throws IOException {
        file.close();
    }

    @Override
    public void onTimeout(AsyncEvent event) {}

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
