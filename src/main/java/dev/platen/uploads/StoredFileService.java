package dev.platen.uploads;

import static java.util.Objects.requireNonNull;

import dev.platen.render.DeferredBodySourceDocument;
import dev.platen.render.RenderInput;
import dev.platen.render.SourceDocument;
import dev.platen.render.SourceDocumentProvider;
import dev.platen.render.body.BodyBuffer;
import dev.platen.render.body.BodyDiskQuota;
import dev.platen.render.body.BodyDocument;
import dev.platen.site.PageInput;
import dev.platen.site.PageRequest;
import dev.platen.xml.XmlLimits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Provides stored files to pages, as a download or as the source document. Thread-safe. */
@Component
public final class StoredFileService implements SourceDocumentProvider {

    /** Resolved on first use, because a static directory has no database. */
    private final ObjectProvider<FileRepository> repository;

    private final BodyDiskQuota quota;

    StoredFileService(ObjectProvider<FileRepository> repository, BodyDiskQuota quota) {
        this.repository = repository;
        this.quota = quota;
    }

    /**
     * Returns the file of a page that {@linkplain StoredFilePages#isDownload is a download}.
     *
     * @throws ResponseStatusException 404 or 503
     */
    public StoredFile getFile(RenderInput input) {
        StoredFilePages.FileReference reference = requireNonNull(StoredFilePages.findReference(
                input.request().generation(), input.request().page()));
        return repository.getObject().getFile(reference.resolveId(input.inputs()));
    }

    public InputStream openStream(StoredFile file) {
        return repository.getObject().openStream(file);
    }

    @Override
    public @Nullable SourceDocument findSourceDocument(PageRequest request, Map<String, PageInput> inputs) {
        StoredFilePages.FileReference reference = StoredFilePages.findReference(request.generation(), request.page());
        if (reference == null || reference.download()) {
            return null;
        }
        long id = reference.resolveId(inputs);
        return new DeferredBodySourceDocument(request, () -> readDocument(id));
    }

    private BodyDocument readDocument(long id) {
        StoredFile file = repository.getObject().getFile(id);
        try (InputStream content = openStream(file)) {
            return new BodyDocument(
                    BodyBuffer.read(content, XmlLimits.MAX_FILE_SIZE, quota.getFreeBytes()),
                    StoredFile.isJson(file.name(), file.mediaType()),
                    null,
                    "stored files");
        } catch (IOException e) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "The stored file is not valid gzip.", e);
        }
    }
}
