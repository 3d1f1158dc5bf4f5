package dev.platen.sources.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.LoadException;
import dev.platen.concurrency.ConcurrencyLimiter;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageDefinition;
import dev.platen.sources.CachedSource;
import dev.platen.sources.SiteSources;
import dev.platen.sources.SourceInputProvider;
import dev.platen.sources.SourceProperties;
import dev.platen.sources.loader.GlobSourceLoader;
import dev.platen.sources.loader.SourceKey;
import dev.platen.sources.loader.SqlSourceLoader;
import dev.platen.sources.sql.QueryRunner;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import net.sf.saxon.s9api.XdmNode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/**
 * Generates the files of pages that have a {@code <csv>}. Rows are streamed to a temporary file, which is sent only
 * when complete, so a slow client never holds a database connection and a failure never yields a truncated file.
 */
@Component
public final class CsvDownloadService {

    private static final Logger log = LoggerFactory.getLogger(CsvDownloadService.class);

    private static final QueryRunner.Window ALL_ROWS = new QueryRunner.Window(0, Integer.MAX_VALUE);

    private final SourceProperties.Csv limits;
    private final ConcurrencyLimiter downloadLimiter;
    private final ConcurrencyLimiter queryLimiter;

    CsvDownloadService(SourceProperties properties) {
        this.limits = properties.csv();
        this.downloadLimiter = new ConcurrencyLimiter(limits.downloads());
        this.queryLimiter = new ConcurrencyLimiter(limits.queries());
    }

    /** Whether {@code page} responds with a file, and so is never rendered. */
    public static boolean isDownload(Generation generation, PageDefinition page) {
        return SiteSources.of(generation).downloads().containsKey(page.file());
    }

    /** For a command, which has no client: without a {@code base-url}, URLs remain paths. */
    public CsvTempFile createFile(PageRequest request) throws IOException {
        return createFile(request, "");
    }

    /**
     * Generates the file of a page that {@linkplain #isDownload is a download}. The caller must close it.
     *
     * @param clientOrigin the origin of the file's URLs if the site has no {@code base-url}
     * @throws ResponseStatusException 404 or 503
     */
    public CsvTempFile createFile(PageRequest request, String clientOrigin) throws IOException {
        CsvDownloadDefinition download = requireNonNull(SiteSources.of(request.generation())
                .downloads()
                .get(request.page().file()));
        String origin = requireNonNullElse(request.generation().settings().findBaseOrigin(), clientOrigin);
        String filename = download.createFilename(request);
        if (!downloadLimiter.tryAcquire()) {
            throw logAndCreateException(
                    download,
                    new LoadException("too many downloads are in progress (platen.sources.csv.downloads="
                            + limits.downloads() + ")"));
        }
        CsvTempFile file = null;
        try {
            file = new CsvTempFile(filename, downloadLimiter::release);
            writeRows(file, download, request, origin);
            return file;
        } catch (IOException | RuntimeException | Error e) {
            if (file == null) {
                downloadLimiter.release();
            } else {
                file.close();
            }
            throw e;
        }
    }

    private void writeRows(CsvTempFile file, CsvDownloadDefinition download, PageRequest request, String origin)
            throws IOException {
        CachedSource source = download.source();
        Writer out = file.openWriter(limits.maxSize());
        CsvWriter csv = download.createWriter(out, request, origin);
        try {
            if (source.loader() instanceof SqlSourceLoader sql) {
                streamQuery(sql, SourceKey.of(source.parameters(), request, null), source.timeout(), csv);
            } else if (source.loader() instanceof GlobSourceLoader files) {
                csv.acceptColumns(files.getColumns());
                for (XdmNode row : source.getValue(SourceKey.NONE)
                        .getDocument()
                        .getOutermostElement()
                        .children()) {
                    csv.acceptRow(files.getRowValues(row));
                }
            }
            out.flush();
        } catch (LoadException e) {
            throw logAndCreateException(download, e);
        }
        if (download.required() && csv.getRowCount() == 0) {
            throw SourceInputProvider.createNotFoundException(source);
        }
    }

    private void streamQuery(SqlSourceLoader sql, SourceKey key, Duration timeout, CsvWriter csv) {
        if (!queryLimiter.tryAcquire(timeout)) {
            throw new LoadException(
                    "too many concurrent queries (platen.sources.csv.queries=" + limits.queries() + ")");
        }
        try {
            sql.streamRows(key, ALL_ROWS, limits.timeout(), csv);
        } finally {
            queryLimiter.release();
        }
    }

    private static ResponseStatusException logAndCreateException(
            CsvDownloadDefinition download, LoadException failure) {
        log.warn("The download of \"{}\" failed: {}", download.source(), failure.getMessage());
        return SourceInputProvider.createUnavailableException(download.source(), failure);
    }
}
