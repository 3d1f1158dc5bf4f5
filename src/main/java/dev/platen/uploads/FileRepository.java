package dev.platen.uploads;

import dev.platen.database.ConditionalOnDatabase;
import dev.platen.database.Database;
import dev.platen.diagnostics.RateLimitedLogger;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Lazy;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/**
 * The files in {@code platen_files} and {@code platen_file_chunks}. Each statement transfers one chunk, which bounds
 * the heap use and releases the connection while a client reads. Thread-safe.
 */
@Component
@ConditionalOnDatabase
@Lazy
public final class FileRepository {

    private static final int CHUNK_BYTES = 64 * 1024;
    private static final RateLimitedLogger OUTAGE_LOGGER =
            new RateLimitedLogger(LoggerFactory.getLogger(FileRepository.class));

    private final JdbcClient jdbc;

    FileRepository(Database database) {
        this.jdbc = JdbcClient.create(database.getDataSource());
    }

    /** Inserts {@code file} through {@code transaction}, which runs a statement with its arguments. Returns the ID. */
    public long insertFile(UploadedFile file, BiConsumer<String, List<@Nullable Object>> transaction) {
        long id = FileIds.generateId();
        transaction.accept(
                "INSERT INTO platen_files (id, name, media_type, size) VALUES (?, ?, ?, ?)",
                Arrays.asList(
                        id,
                        file.name(),
                        file.mediaType().toString(),
                        file.content().getSize()));
        try (InputStream content = file.content().openStream()) {
            for (int index = 0; index < countChunks(file.content().getSize()); index++) {
                transaction.accept(
                        "INSERT INTO platen_file_chunks (file_id, chunk_index, content) VALUES (?, ?, ?)",
                        Arrays.asList(id, index, content.readNBytes(CHUNK_BYTES)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Failed to read an upload from java.io.tmpdir", e);
        }
        return id;
    }

    private static int countChunks(long size) {
        return Math.toIntExact((size + CHUNK_BYTES - 1) / CHUNK_BYTES);
    }

    /** Throws {@link ResponseStatusException}: 404 if there is no such file, 503 if the database fails. */
    StoredFile getFile(long id) {
        return runQuery(() -> jdbc.sql("SELECT name, media_type, size FROM platen_files WHERE id = ?")
                        .param(id)
                        .query((row, rowIndex) ->
                                new StoredFile(id, row.getString(1), row.getString(2), row.getLong(3)))
                        .optional())
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }

    /** Returns the content. It and its stream throw {@link ResponseStatusException} 503 if the database fails. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes only an Enumeration.
    InputStream openStream(StoredFile file) {
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private int nextIndex;

            @Override
            public boolean hasMoreElements() {
                return nextIndex < countChunks(file.size());
            }

            @Override
            public InputStream nextElement() {
                return new ByteArrayInputStream(readChunk(file.id(), nextIndex++));
            }
        }) {
            /** The inherited method would fetch every remaining chunk in order to close it. */
            @Override
            public void close() {}
        };
    }

    private byte[] readChunk(long id, int index) {
        return runQuery(() -> jdbc.sql("SELECT content FROM platen_file_chunks WHERE file_id = ? AND chunk_index = ?")
                .params(id, index)
                .query((row, rowIndex) -> row.getBytes(1))
                .single());
    }

    private static <T> T runQuery(Supplier<T> query) {
        try {
            return query.get();
        } catch (DataAccessException e) {
            OUTAGE_LOGGER.logWarning(
                    "Failed to read a stored file: " + e.getMostSpecificCause().getMessage());
            throw new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, null, e);
        }
    }
}
